/* Three-input gates on a kernel's `word`. Each takes the operand that arrives last as its first. */
#ifndef UB_SERPENT_GATES_H
#define UB_SERPENT_GATES_H

#include "kernels/simd/simd.h"

#if UB_AVX512
/* vpternlog overwrites its first operand. On Zen 4 that one has a latency of one cycle and the
 * others of two, so Clang must not reorder them to save a move: it is handed a copy to destroy. */
UB_INLINE word copy_of(word x) {
    __asm__("" : "+v"(x));
    return x;
}

#define GATE(late, b, c, table) WORD_GATE(copy_of(late), b, c, table)
#endif

UB_INLINE word xor3(word late, word b, word c) {
#if UB_AVX512
    return GATE(late, b, c, 0x96);
#else
    return late ^ (b ^ c);
#endif
}

#endif
