/* AVX2 only: table lookups by the gather instruction, whose addresses depend on the data. */
#ifndef UB_GATHER_H
#define UB_GATHER_H

#include "kernels/simd/simd.h"

/* For each word of x, the entry that its byte number `byte` selects; 0 is the least significant. */
UB_INLINE ub_vec ub_vec_gather_by_byte(const uint32_t table[256], ub_vec x, unsigned byte) {
    const ub_vec word_starts = {0, 4, 8, 12, 0, 4, 8, 12};
    const ub_vec indices =
        byte == 0 ? x & 255 : ub_vec_shuffle(x, word_starts + (0x80808000 + byte));
    /* A gather merges into its destination. Hiding that the mask is full makes the compiler clear
     * that register, so that the gather does not wait for its last value. */
    __m256i all = _mm256_set1_epi32(-1);
    __asm__("" : "+x"(all));
    return (ub_vec)_mm256_mask_i32gather_epi32(_mm256_setzero_si256(), (const int *)table,
                                               (__m256i)indices, all, 4);
}

#endif
