#include "kernels/modes/stack.h"

#include "kernels/common.h"

void ub_clear_stack(size_t depth) {
    ub_wipe(__builtin_alloca(depth), depth);
}
