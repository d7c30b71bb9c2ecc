/* The three ways in which a block counts. Kalyna's counter is a secret, and so is GCM's after an
 * IV that is not 12 bytes, so no carry is a branch. */
#ifndef UB_COUNTER_H
#define UB_COUNTER_H

#include "kernels/modes/block.h"

enum ub_counter_layout {
    UB_COUNTER_NIST, /* the whole block, big-endian */
    UB_COUNTER_GCM,  /* the last four bytes, big-endian */
    UB_COUNTER_DSTU, /* the first half, little-endian */
};

/* `step` is below 2^63, so a word carries if and only if its top bit falls. */
UB_INLINE void ub_counter_add(uint8_t *counter, enum ub_counter_layout layout, size_t block_bytes,
                              uint64_t step) {
    if (layout == UB_COUNTER_GCM) {
        uint8_t *word = counter + block_bytes - 4;
        ub_store_be32(word, ub_load_be32(word) + (uint32_t)step);
    } else if (layout == UB_COUNTER_NIST) {
        for (size_t end = block_bytes; end > 0; end -= 8) {
            const uint64_t word = ub_load_be64(counter + end - 8), sum = word + step;
            ub_store_be64(counter + end - 8, sum);
            step = (word & ~sum) >> 63;
        }
    } else {
        for (size_t at = 0; at < block_bytes / 2; at += 8) {
            const uint64_t word = ub_load_le64(counter + at), sum = word + step;
            ub_store_le64(counter + at, sum);
            step = (word & ~sum) >> 63;
        }
    }
}

#endif
