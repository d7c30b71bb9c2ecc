/* The method for few blocks (see boxes.h): each word has an integer register. */
#ifndef UB_BOXES_SCALAR_H
#define UB_BOXES_SCALAR_H

#include "kernels/simd/boxes/boxes.h"

typedef uint32_t ub_words;
typedef struct ub_boxes ub_box_tables;
enum { UB_WORDS_BLOCKS = 1, UB_MAX_WAYS = 4 };
#define UB_ROUND_LOOP UB_UNROLL

UB_INLINE void ub_words_swap(ub_words a[], ub_words b[], int ways) {
    UB_UNROLL
    for (int i = 0; i < ways; i++) {
        const ub_words old = a[i];
        a[i] = b[i];
        b[i] = old;
    }
}

UB_INLINE void ub_words_load(ub_words x[][UB_MAX_WAYS], const uint8_t *in, int block_words,
                             int ways) {
    UB_UNROLL
    for (int i = 0; i < block_words * ways; i++)
        x[i % block_words][i / block_words] = ub_load_be32(in + 4 * i);
}

UB_INLINE void ub_words_store(uint8_t *out, ub_words x[][UB_MAX_WAYS], int block_words, int ways) {
    UB_UNROLL
    for (int i = 0; i < block_words * ways; i++)
        ub_store_be32(out + 4 * i, x[i % block_words][i / block_words]);
}

/* XORs one block into the first way. */
UB_INLINE void ub_words_absorb(ub_words x[][UB_MAX_WAYS], const uint8_t *in, int block_words) {
    UB_UNROLL
    for (int i = 0; i < block_words; i++)
        x[i][0] ^= ub_load_be32(in + 4 * i);
}

UB_INLINE ub_words ub_words_rotl(ub_words x, uint32_t bits) {
    return ub_rotl32(x, bits);
}

UB_INLINE ub_words ub_words_settle(ub_words x) {
    __asm__("" : "+r"(x));
    return x;
}

UB_INLINE void ub_words_slice(ub_words x[], int ways) {
    (void)x, (void)ways;
}

UB_INLINE void ub_boxes_look_up(const ub_box_tables *boxes, struct ub_formula formula, ub_words x[],
                                int ways) {
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        x[i] = ub_boxes_combine(boxes, formula, x[i] >> 24, x[i] >> 16 & 255, x[i] >> 8 & 255,
                                x[i] & 255);
}

#endif
