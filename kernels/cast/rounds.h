/* CAST5 (RFC 2144) and CAST6 (RFC 2612) over any method of kernels/simd/boxes/. */
#ifndef UB_CAST_ROUNDS_H
#define UB_CAST_ROUNDS_H

#include "kernels/cast/schedule.h"

/* Each round function takes its four operators in turn from the cycle +, ^, -. These say where
 * it starts. */
enum cast_function { F1 = UB_ADD, F2 = UB_XOR, F3 = UB_SUBTRACT };
enum { CAST5_WORDS = 2, CAST6_WORDS = 4 };
enum { A, B, C, D };

/* target ^= f(source) */
UB_INLINE void cast_round(const ub_box_tables *boxes, enum cast_function function,
                          const struct cast_round_key *key, ub_words target[],
                          const ub_words source[], int ways) {
    const enum ub_operator first = (enum ub_operator)function;
    const struct ub_formula formula = {{(first + 1) % 3, (first + 2) % 3, first}};
    ub_words f[UB_MAX_WAYS];
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        f[i] = ub_words_rotl(UB_OPERATE(first, key->mask, source[i]), key->rotation);
    ub_words_slice(f, ways);
    ub_boxes_look_up(boxes, formula, f, ways);
    ub_words_slice(f, ways);
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        target[i] ^= f[i];
}

/* The halves take turns and the functions go in threes, so the rounds repeat after six. */
UB_INLINE void cast5(const ub_box_tables *boxes, const struct cast5_schedule *s,
                     enum ub_direction direction, ub_words x[][UB_MAX_WAYS], int ways) {
    UB_NO_UNROLL
    for (int i = 0; i < 3; i++) {
        const int base = 6 * (direction == UB_ENCRYPT ? i : 2 - i);
        UB_UNROLL
        for (int j = 0; j < 6; j++) {
            const int step = direction == UB_ENCRYPT ? j : 5 - j;
            if (base + step < s->rounds)
                cast_round(boxes, (enum cast_function)(step % 3), &s->keys[base + step], x[j % 2],
                           x[1 - j % 2], ways);
        }
    }
    ub_words_swap(x[0], x[1], ways);
}

UB_INLINE void cast6(const ub_box_tables *boxes, const struct cast6_schedule *s,
                     enum ub_direction direction, ub_words x[][UB_MAX_WAYS], int ways) {
    const ptrdiff_t step = direction == UB_ENCRYPT ? 1 : -1;
    ptrdiff_t set = direction == UB_ENCRYPT ? 0 : CAST6_QUAD_ROUNDS - 1;
    UB_NO_UNROLL
    for (int i = 0; i < CAST6_QUAD_ROUNDS / 2; i++, set += step) {
        cast_round(boxes, F1, &s->keys[set][0], x[C], x[D], ways);
        cast_round(boxes, F2, &s->keys[set][1], x[B], x[C], ways);
        cast_round(boxes, F3, &s->keys[set][2], x[A], x[B], ways);
        cast_round(boxes, F1, &s->keys[set][3], x[D], x[A], ways);
    }
    UB_NO_UNROLL
    for (int i = 0; i < CAST6_QUAD_ROUNDS / 2; i++, set += step) {
        cast_round(boxes, F1, &s->keys[set][3], x[D], x[A], ways);
        cast_round(boxes, F3, &s->keys[set][2], x[A], x[B], ways);
        cast_round(boxes, F2, &s->keys[set][1], x[B], x[C], ways);
        cast_round(boxes, F1, &s->keys[set][0], x[C], x[D], ways);
    }
}

/* Either cipher, told apart by the words in its block. */
UB_INLINE void cast(const ub_box_tables *boxes, const void *schedule, enum ub_direction direction,
                    ub_words x[][UB_MAX_WAYS], int block_words, int ways) {
    if (block_words == CAST5_WORDS)
        cast5(boxes, schedule, direction, x, ways);
    else
        cast6(boxes, schedule, direction, x, ways);
}

UB_INLINE void cast_ecb(const ub_box_tables *boxes, const void *schedule, uint8_t *out,
                        const uint8_t *in, size_t blocks, enum ub_direction direction,
                        int block_words, int ways) {
    const size_t block_bytes = 4 * (size_t)block_words;
    const size_t batch_bytes = (size_t)ways * UB_WORDS_BLOCKS * block_bytes;
    for (size_t at = 0; at < blocks * block_bytes; at += batch_bytes) {
        ub_words x[CAST6_WORDS][UB_MAX_WAYS];
        ub_words_load(x, in + at, block_words, ways);
        cast(boxes, schedule, direction, x, block_words, ways);
        ub_words_store(out + at, x, block_words, ways);
    }
}

#endif
