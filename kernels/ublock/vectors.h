/* What uBlock's kernels need beyond simd.h, mostly so that 32-byte vectors can use AVX-512. */
#ifndef UB_UBLOCK_VECTORS_H
#define UB_UBLOCK_VECTORS_H

#include "kernels/simd/simd.h"

/* Unlike UB_AVX512, also true under UB_HALF_WIDTH. */
#ifdef __AVX512F__
#define UBLOCK_AVX512 1
#define UBLOCK_GATE(a, b, c, table)                                                                \
    ((ub_vec)UB_MM(ternarylogic_epi32)((ub_native)(a), (ub_native)(b), (ub_native)(c), table))
#else
#define UBLOCK_AVX512 0
#endif

UB_INLINE ub_vec xor3(ub_vec a, ub_vec b, ub_vec c) {
#if UBLOCK_AVX512
    return UBLOCK_GATE(a, b, c, 0x96);
#else
    return a ^ b ^ c;
#endif
}

/* The same 32 bytes throughout a vector. */
UB_INLINE ub_vec load32(const void *from) {
#if UB_AVX512
    return (ub_vec)_mm512_broadcast_i64x4(_mm256_loadu_si256(from));
#else
    return ub_vec_load(from);
#endif
}

/* In each word, the number of its lane. */
UB_INLINE ub_vec lane_numbers(void) {
    static const uint32_t numbers[16] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    return ub_vec_load(numbers);
}

/* 0xff in the bytes of x that have the one bit of `bits` in that place, otherwise 0. */
UB_INLINE ub_vec spread_bit(ub_vec x, ub_vec bits) {
    return (ub_vec)((ub_u8v)(x & bits) == (ub_u8v)bits);
}

/* As xor3, with the terms in the order in which they become ready. */
UB_INLINE ub_vec xor_in_turn(ub_vec a, ub_vec b, ub_vec c) {
    return UBLOCK_AVX512 ? xor3(a, b, c) : ub_vec_pin(a ^ b) ^ c;
}

#endif
