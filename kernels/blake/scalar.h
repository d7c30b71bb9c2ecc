/* The rounds in general registers. */
#ifndef UB_BLAKE_SCALAR_H
#define UB_BLAKE_SCALAR_H

typedef word lanes;

UB_INLINE word load_lanes(const word *words, size_t i) {
    return words[i];
}

UB_INLINE word opaque(word x) {
    __asm__("" : "+r"(x));
    return x;
}

UB_INLINE word xor_rotate(word early, word late, unsigned bits) {
    return SIZED(ub_rotl)(early ^ late, WORD_BITS - bits);
}

#include "kernels/blake/round.h"

UB_INLINE void run_rounds(word v[16], word m[16], const uint8_t *block) {
    UB_UNROLL
    for (size_t i = 0; i < 16; i++)
        m[i] = SIZED(ub_load_be)(block + i * sizeof(word));
    /* A 64-bit constant is cheaper to read than to build in a register. */
    const word *c = constants;
    if (WORD_BITS == 64)
        __asm__("" : "+r"(c));
    UB_UNROLL
    for (unsigned round = 0; round < ROUNDS; round++) {
        read_from_memory(m);
        UB_UNROLL
        for (unsigned position = 0; position < 16; position++) {
            /* G0 to G3 take the columns of v, and G4 to G7 its diagonals. */
            const unsigned i = position / 2, slope = i / 4;
            half_g(position % 2, &v[i % 4], &v[4 + (i + slope) % 4], &v[8 + (i + 2 * slope) % 4],
                   &v[12 + (i + 3 * slope) % 4],
                   m[message_index(round, position)] ^ c[constant_index(round, position)]);
        }
    }
}

#endif
