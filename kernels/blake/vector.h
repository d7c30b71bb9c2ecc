/* The rounds on vectors, each a row of the state, so that four G run side by side. */
#ifndef UB_BLAKE_VECTOR_H
#define UB_BLAKE_VECTOR_H

#include "kernels/blake/row.h"

#include "kernels/blake/round.h"

/* A round has four steps, each a half of G: two on the columns, then two on the diagonals. To line
 * up the diagonals, rows a, c and d turn; b, the last to be finished and the first to be needed,
 * stays. That puts G7, G4, G5 and G6 in the lanes, in this order. */
UB_INLINE unsigned position_of(unsigned step, unsigned lane) {
    return 2 * (step < 2 ? lane : 4 + (lane + 3) % 4) + step % 2;
}

#if UB_AVX512 && WORD_BITS == 32
/* The message stays in two registers, and one permutation serves two steps. */
typedef word two_rows __attribute__((vector_size(2 * sizeof(lanes))));

/* Sets what `step` and the next add to row a. */
UB_INLINE void select_words(lanes words[2], const lanes message[4], unsigned round, unsigned step) {
    two_rows indices = {0}, x = {0};
    UB_UNROLL
    for (unsigned i = 0; i < 8; i++) {
        indices[i] = message_index(round, position_of(step + i / 4, i % 4));
        x[i] = constants[constant_index(round, position_of(step + i / 4, i % 4))];
    }
    x ^= (two_rows)_mm256_permutex2var_epi32(
        _mm256_setr_m128i((__m128i)message[0], (__m128i)message[1]), (__m256i)indices,
        _mm256_setr_m128i((__m128i)message[2], (__m128i)message[3]));
    words[0] = __builtin_shufflevector(x, x, 0, 1, 2, 3);
    words[1] = __builtin_shufflevector(x, x, 4, 5, 6, 7);
}
#else
/* The message stays in memory: broadcasts and blends leave the shuffle ports to the rounds. */
#if WORD_BITS == 32
typedef float real;
#else
typedef double real;
#endif
typedef real real_row __attribute__((vector_size(sizeof(lanes))));

/* Only bits are moved. Given an integer, GCC would load it and then shuffle. */
UB_INLINE lanes broadcast(const lanes message[4], unsigned index) {
    real x;
    memcpy(&x, (const uint8_t *)message + index * sizeof x, sizeof x);
    return (lanes)(real_row){x, x, x, x};
}

/* Lane i of x[i], for each i. */
UB_INLINE lanes diagonal(const lanes x[4]) {
#if UB_AVX512
    const __m256d lower = _mm256_mask_mov_pd((__m256d)x[0], 0x2, (__m256d)x[1]);
    const __m256d upper = _mm256_mask_mov_pd((__m256d)x[2], 0x8, (__m256d)x[3]);
    return (lanes)_mm256_mask_mov_pd(lower, 0xc, upper);
#else
    /* Without `opaque`, Clang would turn the blends into insertions. */
    enum { ODD = WORD_BITS == 32 ? 0x0a : 0xcc, UPPER = WORD_BITS == 32 ? 0x0c : 0xf0 };
    native_row pairs[2];
    UB_UNROLL
    for (size_t i = 0; i < 2; i++) {
        const native_row even = (native_row)opaque(x[2 * i]),
                         odd = (native_row)opaque(x[2 * i + 1]);
        pairs[i] = (native_row)opaque((lanes)ROW(blend_epi32)(even, odd, ODD));
    }
    return (lanes)ROW(blend_epi32)(pairs[0], pairs[1], UPPER);
#endif
}

UB_INLINE void select_words(lanes words[2], const lanes message[4], unsigned round, unsigned step) {
    read_from_memory(message);
    UB_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        lanes x[4], constant = {0};
        UB_UNROLL
        for (unsigned lane = 0; lane < 4; lane++) {
            x[lane] = broadcast(message, message_index(round, position_of(step + half, lane)));
            constant[lane] = constants[constant_index(round, position_of(step + half, lane))];
        }
        words[half] = diagonal(x) ^ constant;
    }
}
#endif

UB_INLINE void run_rounds(lanes v[4], lanes message[4], const uint8_t *block) {
    UB_UNROLL
    for (size_t row = 0; row < 4; row++)
        message[row] = load_big_endian_row(block, row);
    UB_UNROLL
    for (unsigned round = 0; round < ROUNDS; round++) {
        UB_UNROLL
        for (unsigned step = 0; step < 4; step += 2) {
            lanes words[2];
            select_words(words, message, round, step);
            half_g(0, &v[0], &v[1], &v[2], &v[3], words[0]);
            half_g(1, &v[0], &v[1], &v[2], &v[3], words[1]);
            /* From columns to diagonals, or back. */
            v[0] = turn(v[0], 3 - step);
            v[3] = turn(v[3], 2);
            v[2] = turn(v[2], 1 + step);
        }
    }
}

#endif
