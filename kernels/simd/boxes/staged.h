/* Part of vector.h: lookups by integer loads. */
#ifndef UB_BOXES_STAGED_H
#define UB_BOXES_STAGED_H

UB_INLINE void ub_boxes_look_up(const ub_box_tables *boxes, struct ub_formula formula, ub_words x[],
                                int ways) {
    _Alignas(ub_vec) uint32_t stage[UB_MAX_WAYS * UB_VEC_WORDS];
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        ub_vec_store(stage + i * UB_VEC_WORDS, x[i]);
    __asm__("" : "+m"(stage));
    UB_NO_UNROLL
    for (uint32_t *word = stage; word < stage + ways * UB_VEC_WORDS; word += 8) {
        UB_UNROLL
        for (int i = 0; i < 8; i++) {
            size_t w = word[i];
            size_t d = w & 255, c = w >> 8 & 255;
            w = ub_opaque(w >> 16);
            word[i] = (uint32_t)ub_opaque(ub_boxes_combine(boxes, formula, w >> 8, w & 255, c, d));
        }
    }
    __asm__("" : "+m"(stage));
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        x[i] = ub_vec_load(stage + i * UB_VEC_WORDS);
}

#endif
