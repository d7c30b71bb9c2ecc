/* Kernels wipe their named buffers, but compilers also spill round keys and state to the stack. */
#ifndef UB_STACK_H
#define UB_STACK_H

#include <stddef.h>

enum {
    /* How far below their callers the kernels write, with room to spare for other compilers. */
    UB_CIPHER_STACK_BYTES = 24 * 1024,
    UB_NARROW_STACK_BYTES = 6 * 1024, /* key set-up, serial modes and short requests */
    UB_DIGEST_STACK_BYTES = 1024,
};

/* Zeroes `depth` bytes below the caller. That is too slow for every update, so it is done when a
 * key is given up. */
void ub_clear_stack(size_t depth);

#endif
