/* AVX2 gathers from the scalar tables. Several ways are in flight to hide their latency. */
#include "kernels/simd/gather.h"

enum { MIN_WAYS = 1, MAX_WAYS = 4, STEP_WAYS = 1 };
#include "kernels/twofish/vector.h"

/* g(x <<< 8 * rotation) */
UB_INLINE ub_vec g(const struct twofish_schedule *schedule, ub_vec x, unsigned rotation) {
    ub_vec y = {0};
    UB_UNROLL
    for (unsigned j = 0; j < 4; j++)
        y ^= ub_vec_gather_by_byte(schedule->tables[(j + rotation) % 4], x, j);
    return y;
}

UB_INLINE void apply_g(const struct twofish_schedule *schedule, word t0[], word t1[],
                       const word a[], const word b[], size_t ways) {
    UB_UNROLL
    for (size_t i = 0; i < ways; i++) {
        t0[i] = g(schedule, a[i], 0);
        t1[i] = g(schedule, b[i], 1);
    }
}
