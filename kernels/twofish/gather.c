/* AVX2 gathers from the scalar tables. Several groups are in flight to hide their latency. */
enum { GROUP_WORDS = 1, MAX_GROUPS = 2 };
#include "kernels/twofish/vector.h"

UB_INLINE ub_vec byte_of_words(ub_vec x, unsigned j) {
    static const uint32_t lowest[4] = {0x80808000, 0x80808004, 0x80808008, 0x8080800c};
    if (j == 0 || j == 3)
        return x >> 8 * j & 0xff;
    return ub_vec_shuffle(x, ub_vec_load_lane(lowest) + j);
}

/* g(x <<< 8 * rotation) */
UB_INLINE ub_vec g(const struct twofish_schedule *schedule, ub_vec x, unsigned rotation) {
    ub_vec y = {0};
    UB_UNROLL
    for (unsigned j = 0; j < 4; j++) {
        const int *table = (const int *)schedule->tables[(j + rotation) % 4];
        y ^= (ub_vec)_mm256_i32gather_epi32(table, (__m256i)byte_of_words(x, j), 4);
    }
    return y;
}

UB_INLINE struct half apply_g(const struct twofish_schedule *schedule, const struct half *x) {
    return (struct half){{g(schedule, x->first[0], 0)}, {g(schedule, x->second[0], 1)}};
}
