/* The methods for many blocks (see boxes.h): what they share, and the choice of one by target. */
#ifndef UB_BOXES_VECTOR_H
#define UB_BOXES_VECTOR_H

#include "kernels/simd/boxes/boxes.h"
#include "kernels/simd/simd.h"

typedef ub_vec ub_words;
enum { UB_WORDS_BLOCKS = UB_VEC_WORDS, UB_MAX_WAYS = 8 };
#define UB_ROUND_LOOP UB_NO_UNROLL

UB_INLINE void ub_words_swap(ub_words a[], ub_words b[], int ways) {
    UB_UNROLL
    for (int i = 0; i < ways; i++) {
        const ub_words old = a[i];
        a[i] = b[i];
        b[i] = old;
    }
}

/* A lane holds one block of four words or two of two, so one transposition serves both. */
UB_INLINE void ub_words_load(ub_words x[][UB_MAX_WAYS], const uint8_t *in, int block_words,
                             int ways) {
    UB_UNROLL
    for (int at = 0; at < block_words * ways; at += 4) {
        ub_vec four[4];
        UB_UNROLL
        for (int i = 0; i < 4; i++)
            four[i] = ub_vec_be32(ub_vec_load(in + (at + i) * UB_VEC_BYTES));
        ub_vec_transpose_words(four);
        UB_UNROLL
        for (int i = 0; i < 4; i++)
            x[i % block_words][(at + i) / block_words] = four[i];
    }
}

UB_INLINE void ub_words_store(uint8_t *out, ub_words x[][UB_MAX_WAYS], int block_words, int ways) {
    UB_UNROLL
    for (int at = 0; at < block_words * ways; at += 4) {
        ub_vec four[4];
        UB_UNROLL
        for (int i = 0; i < 4; i++)
            four[i] = x[i % block_words][(at + i) / block_words];
        ub_vec_transpose_words(four);
        UB_UNROLL
        for (int i = 0; i < 4; i++)
            ub_vec_store(out + (at + i) * UB_VEC_BYTES, ub_vec_be32(four[i]));
    }
}

UB_INLINE ub_words ub_words_settle(ub_words x) {
    return x;
}

/* `bits` is below 32. */
UB_INLINE ub_words ub_words_rotl(ub_words x, uint32_t bits) {
#if UB_AVX512
    return (ub_vec)_mm512_rolv_epi32((__m512i)x, (__m512i)ub_vec_splat32(bits));
#elif UB_AVX2
    const __m256i left = (__m256i)ub_vec_splat32(bits), right = (__m256i)(32 - (ub_vec)left);
    return (ub_vec)(_mm256_sllv_epi32((__m256i)x, left) | _mm256_srlv_epi32((__m256i)x, right));
#else
    return ub_vec_rotl32(x, bits);
#endif
}

#if UB_AVX512
#include "kernels/simd/boxes/permute.h"
#else
typedef struct ub_boxes ub_box_tables;

UB_INLINE void ub_words_slice(ub_words x[], int ways) {
    (void)x, (void)ways;
}

#if UB_GATHER
#include "kernels/simd/boxes/gather.h"
#else
#include "kernels/simd/boxes/staged.h"
#endif
#endif

#endif
