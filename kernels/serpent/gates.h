/* Three-input gates on a kernel's `word`. Each takes the operand that arrives last as its first.
 * With AVX-512 the kernel defines WORD_GATE, the vpternlog of its width. */
#ifndef UB_SERPENT_GATES_H
#define UB_SERPENT_GATES_H

#include "kernels/simd/simd.h"

/* A vector that the optimiser cannot see through. */
UB_INLINE word opaque(word x) {
#if !UB_GENERIC
    if (sizeof x > sizeof(uint32_t))
        __asm__("" : "+v"(x));
#endif
    return x;
}

#if UB_AVX512
/* vpternlog overwrites its first operand. On Zen 4 that one has a latency of one cycle and the
 * others of about two, so Clang must not reorder them to save a move: it gets a copy to destroy. */
#define GATE(late, b, c, table) WORD_GATE(opaque(late), b, c, table)
#endif

UB_INLINE word xor3(word late, word b, word c) {
#if UB_AVX512
    return GATE(late, b, c, 0x96);
#else
    /* GCC would merge these XORs with the S-box's, and keep more values alive. */
    return opaque(late ^ (b ^ c));
#endif
}

#endif
