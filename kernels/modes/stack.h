/* Kernels wipe their named buffers, but compilers also spill round keys and state to the stack. */
#ifndef UB_STACK_H
#define UB_STACK_H

#include <stddef.h>

enum {
    /* How far below its caller any kernel writes, with room to spare for other compilers. */
    UB_CIPHER_STACK_BYTES = 24 * 1024,
    UB_DIGEST_STACK_BYTES = 1024,
};

/* Zeroes `depth` bytes below the caller. That is too slow for every update, so it is done when a
 * key is given up. */
void ub_clear_stack(size_t depth);

#endif
