/* A key-dependent S-box, applied to a vector of bytes without a secret address. */
#ifndef UB_TWOFISH_LOOKUP_H
#define UB_TWOFISH_LOOKUP_H

#include "kernels/simd/planes.h"

#if UB_AVX512
/* Sets a vector of entries, from entry `at` on. */
UB_INLINE void store_box(uint8_t box[256], size_t at, ub_vec entries) {
    ub_vec_store(box + at, entries);
}

UB_INLINE ub_vec look_up(const uint8_t box[256], ub_vec x) {
    return ub_plane_lookup(box, x);
}
#elif UB_AVX2
/* A byte shuffle reads one row of 16 entries, and gives zero for a negative index. Of each pair of
 * rows the second is stored XORed with the first, so that it can be added where bit 4 is set. */
UB_INLINE void store_box(uint8_t box[256], size_t at, ub_vec entries) {
    const __m256i rows = (__m256i)entries;
    ub_vec_store(box + at, entries ^ (ub_vec)_mm256_permute2x128_si256(rows, rows, 0x08));
}

UB_INLINE ub_vec select_by_top_bit(ub_vec clear, ub_vec set, ub_vec x) {
    return (ub_vec)_mm256_blendv_epi8((__m256i)clear, (__m256i)set, (__m256i)x);
}

UB_INLINE ub_vec look_up(const uint8_t box[256], ub_vec x) {
    const ub_vec first = x & 0x1f1f1f1f, second = (ub_vec)((ub_u8v)first - 16);
    ub_vec y[8];
    UB_UNROLL
    for (size_t i = 0; i < 8; i++) {
        y[i] = ub_vec_shuffle(ub_vec_load_lane(box + 32 * i), first) ^
               ub_vec_shuffle(ub_vec_load_lane(box + 32 * i + 16), second);
        if (i & 1)
            y[i] = select_by_top_bit(y[i - 1], y[i], x << 2);
        if ((i & 3) == 3)
            y[i] = select_by_top_bit(y[i - 2], y[i], x << 1);
    }
    return select_by_top_bit(y[3], y[7], x);
}
#endif

#endif
