#include "kernels/modes/stack.h"

#include "kernels/common.h"

void ub_clear_stack(size_t depth, uint64_t data_bytes) {
    if (data_bytes >= UB_DATA_PER_STACK_BYTE * depth)
        ub_wipe(__builtin_alloca(depth), depth);
}
