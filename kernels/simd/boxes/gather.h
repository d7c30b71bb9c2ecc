/* Part of vector.h: lookups by AVX2's gather instruction. */
#ifndef UB_BOXES_GATHER_H
#define UB_BOXES_GATHER_H

/* The byte of each word that indexes `box`, in one instruction. */
UB_INLINE ub_vec ub_box_indices(ub_vec x, unsigned box) {
    const ub_vec word_starts = {0, 4, 8, 12, 0, 4, 8, 12};
    return box == 3 ? x & 255 : ub_vec_shuffle(x, word_starts + (0x80808003 - box));
}

/* A gather merges into its destination. Hiding that the mask is full makes the compiler clear
 * that register, so that the gather does not wait for its last value. */
UB_INLINE ub_vec ub_box_gather(const uint32_t box[256], ub_vec indices) {
    __m256i all = _mm256_set1_epi32(-1);
    __asm__("" : "+x"(all));
    return (ub_vec)_mm256_mask_i32gather_epi32(_mm256_setzero_si256(), (const int *)box,
                                               (__m256i)indices, all, 4);
}

UB_INLINE void ub_boxes_look_up(const ub_box_tables *boxes, struct ub_formula formula, ub_words f[],
                                const ub_words x[], int ways) {
    UB_UNROLL
    for (int i = 0; i < ways; i++) {
        UB_UNROLL
        for (unsigned box = 0; box < 4; box++) {
            const ub_vec entry = ub_box_gather(boxes->word[box], ub_box_indices(x[i], box));
            f[i] = box == 0 ? entry : UB_OPERATE(formula.before[box - 1], f[i], entry);
        }
    }
}

#endif
