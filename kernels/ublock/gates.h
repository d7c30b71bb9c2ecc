/* The S-box, less its offset, on bit slices: x[p] is bit p of many nibbles. Each of four steps
 * XORs one bit with a function of two others, so the inverse is the same steps backwards. */
#ifndef UB_UBLOCK_GATES_H
#define UB_UBLOCK_GATES_H

#include "kernels/simd/simd.h"

#include <stdbool.h>

#if UB_AVX512
/* The truth tables of a gate's three inputs. */
enum { GATE_X = 0xf0, GATE_Y = 0xcc, GATE_Z = 0xaa };
#define SBOX_STEP(x, y, z, table, plain) UB_VEC_GATE(x, y, z, GATE_X ^ (table))
#else
#define SBOX_STEP(x, y, z, table, plain) ((x) ^ (plain))
#endif

UB_INLINE void sbox_step(ub_vec x[4], int step) {
    if (step == 0)
        x[0] = SBOX_STEP(x[0], x[2], x[3], GATE_Y & GATE_Z, x[2] & x[3]);
    else if (step == 1)
        x[3] = SBOX_STEP(x[3], x[1], x[2], GATE_Y | GATE_Z, x[1] | x[2]);
    else if (step == 2)
        x[2] = SBOX_STEP(x[2], x[1], x[0], GATE_Y & ~GATE_Z, x[1] & ~x[0]);
    else
        x[1] = SBOX_STEP(x[1], x[0], x[3], GATE_Y & ~GATE_Z, x[0] & ~x[3]);
}

UB_INLINE void sbox_gates(ub_vec x[4], bool inverse) {
    UB_UNROLL
    for (int step = 0; step < 4; step++)
        sbox_step(x, inverse ? 3 - step : step);
}

#endif
