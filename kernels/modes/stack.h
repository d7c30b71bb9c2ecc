/* Kernels wipe their named buffers, but compilers also spill round keys and state to the stack. */
#ifndef UB_STACK_H
#define UB_STACK_H

#include <stddef.h>
#include <stdint.h>

enum {
    /* How far below its caller any kernel writes, with room to spare for other compilers. */
    UB_CIPHER_STACK_BYTES = 24 * 1024,
    UB_DIGEST_STACK_BYTES = 1024,
    /* With this much data for each byte to clear, clearing costs the fastest cipher under 2%. */
    UB_DATA_PER_STACK_BYTE = 3,
};

/* Zeroes `depth` bytes below the caller, if the `data_bytes` that it has processed pay for that. */
void ub_clear_stack(size_t depth, uint64_t data_bytes);

#endif
