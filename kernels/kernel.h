/* The contract between a block cipher and the modes. A cipher supplies key set-up, one serial
 * loop and a ladder of ECB kernels; it knows nothing of padding, counters or OpenSSL. */
#ifndef UB_KERNEL_H
#define UB_KERNEL_H

#include "kernels/common.h"

#include <stdbool.h>

enum {
    UB_MAX_BLOCK_BYTES = 64,
    UB_MAX_BATCH_BYTES = 4096, /* the most that `openssl enc` passes in one update */
    UB_MAX_KERNELS = 5,
    UB_SCHEDULE_ALIGNMENT = 64,
};

enum ub_direction { UB_DECRYPT, UB_ENCRYPT };

/* In every function below, data has any alignment, `out` equals `in` or is disjoint from it, and
 * `blocks` is not zero. A schedule holds no pointers, so that copying a key is a memcpy. */

struct ub_kernel {
    const char *name;
    /* A power of two. A batch that is cut short takes as long as a whole one. */
    size_t batch_blocks;
    /* The fewest blocks on which this kernel beats those below it. `crypt` is never given fewer,
     * nor a last batch that is shorter than the last batch of this many. */
    size_t min_blocks;
    /* No branch or address in `prepare` or `crypt` depends on key or data. */
    bool constant_time;
    /* Optional: derives what only this kernel needs from what `set_key` left. It runs before the
     * kernel's first use under a key, so that short messages do not pay for it. */
    void (*prepare)(void *schedule);
    void (*crypt)(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks);
};

/* How many of `blocks` a kernel takes. The rest are for those below it. */
UB_INLINE size_t ub_kernel_share(const struct ub_kernel *kernel, size_t blocks) {
    const size_t mask = kernel->batch_blocks - 1;
    if (blocks < kernel->min_blocks)
        return 0;
    return (blocks & mask) > ((kernel->min_blocks - 1) & mask) ? blocks : blocks & ~mask;
}

/* Where a kernel finds byte `at` of a batch that only has `bytes`. A piece, which is whole blocks,
 * moves back until it lies within them. Some blocks then run twice and are stored twice, which is
 * safe in place because a batch is loaded before any of it is stored, and needs no mask or copy. */
UB_INLINE size_t ub_batch_offset(size_t at, size_t piece_bytes, size_t bytes) {
    return ub_min(at - at % piece_bytes, bytes - piece_bytes) + at % piece_bytes;
}

/* move(..., bytes), inlined a second time for a whole batch, whose offsets are then constants.
 * That spares the fastest kernels up to 5%. */
#define UB_MOVE_BATCH(move, bytes, batch_bytes, ...)                                               \
    (__builtin_expect((bytes) >= (batch_bytes), 1) ? move(__VA_ARGS__, batch_bytes)                \
                                                   : move(__VA_ARGS__, bytes))

struct ub_cipher {
    size_t block_bytes;
    size_t schedule_bytes;
    /* Optional: the first part of a schedule, if that is enough to encrypt one block at a time. */
    size_t serial_schedule_bytes;
    /* As in a kernel, for `set_key` and `chain`. */
    bool constant_time;
    /* The caller has checked that the cipher takes a key of this length. */
    void (*set_key)(void *schedule, const uint8_t *key, size_t key_bytes);
    /* For each block: state = E(state ^ in); out = state. CBC and CFB encryption and OFB are all
     * made of this loop, whose speed is the latency of one block. */
    void (*chain)(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                  size_t blocks);
    /* By direction, widest first, down to a kernel whose `min_blocks` is 1. */
    struct ub_kernel kernels[2][UB_MAX_KERNELS];
};

/* In a file compiled once per target: `name` with the target's suffix, as in name_avx2. */
#define UB_FOR_TARGET(name) UB_JOIN(name, UB_TARGET)
#define UB_JOIN(name, suffix) UB_JOIN_EXPANDED(name, suffix)
#define UB_JOIN_EXPANDED(name, suffix) name##_##suffix

#endif
