/* The S-box, less its offset, on bit slices: x[p] is bit p of many nibbles. */
#ifndef UB_UBLOCK_GATES_H
#define UB_UBLOCK_GATES_H

#include "kernels/ublock/vectors.h"

#include <stdbool.h>

/* XORs one bit with a function of two others. */
UB_INLINE ub_vec sbox_step(const ub_vec x[4], int bit) {
#if UBLOCK_AVX512
    enum { X = 0xf0, Y = 0xcc, Z = 0xaa }; /* the truth tables of a gate's inputs */
    return bit == 0   ? UBLOCK_GATE(x[0], x[2], x[3], X ^ (Y & Z))
           : bit == 3 ? UBLOCK_GATE(x[3], x[1], x[2], X ^ (Y | Z))
           : bit == 2 ? UBLOCK_GATE(x[2], x[1], x[0], X ^ (Y & ~Z))
                      : UBLOCK_GATE(x[1], x[0], x[3], X ^ (Y & ~Z));
#else
    return bit == 0   ? x[0] ^ (x[2] & x[3])
           : bit == 3 ? x[3] ^ (x[1] | x[2])
           : bit == 2 ? x[2] ^ (x[1] & ~x[0])
                      : x[1] ^ (x[0] & ~x[3]);
#endif
}

/* Each step undoes itself. Those on bits 1 and 2 commute, which shortens the inverse. */
UB_INLINE void sbox_gates(ub_vec x[4], bool inverse) {
    static const int order[2][4] = {{0, 3, 2, 1}, {2, 1, 3, 0}};
    UB_UNROLL
    for (int step = 0; step < 4; step++)
        x[order[inverse][step]] = sbox_step(x, order[inverse][step]);
}

/* Exchanges the number of a vector with the number of a bit within a nibble. */
UB_INLINE void transpose_planes(ub_vec x[4]) {
    ub_vec_swap_bits(&x[0], &x[1], 1, 0x55555555);
    ub_vec_swap_bits(&x[2], &x[3], 1, 0x55555555);
    ub_vec_swap_bits(&x[0], &x[2], 2, 0x33333333);
    ub_vec_swap_bits(&x[1], &x[3], 2, 0x33333333);
}

/* Likewise within a byte. */
UB_INLINE void transpose_bits(ub_vec x[8]) {
    UB_UNROLL
    for (int i = 0; i < 4; i++)
        ub_vec_swap_bits(&x[i], &x[4 + i], 4, 0x0f0f0f0f);
    transpose_planes(x);
    transpose_planes(x + 4);
}

#endif
