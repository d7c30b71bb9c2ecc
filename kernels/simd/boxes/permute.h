/* Part of vector.h: constant-time lookups by AVX-512 byte permutes. Each four ways, 64 words,
 * are sliced into four planes, the least significant byte first. */
#ifndef UB_BOXES_PERMUTE_H
#define UB_BOXES_PERMUTE_H

#include "kernels/simd/planes.h"

typedef struct ub_box_planes ub_box_tables;

/* Exchanges the upper halves of the elements of `a` with the lower halves of those of `b`. */
UB_INLINE void ub_exchange_halves(ub_vec *a, ub_vec *b, int half_bytes) {
    const __m512i x = (__m512i)*a, y = (__m512i)*b;
    if (half_bytes == 1) {
        *a = (ub_vec)_mm512_mask_alignr_epi8(x, 0xaaaaaaaaaaaaaaaa, y, y, 15);
        *b = (ub_vec)_mm512_mask_alignr_epi8(y, 0x5555555555555555, x, x, 1);
    } else {
        *a = (ub_vec)_mm512_mask_alignr_epi8(x, 0xcccccccccccccccc, y, y, 14);
        *b = (ub_vec)_mm512_mask_alignr_epi8(y, 0x3333333333333333, x, x, 2);
    }
}

/* Transposes 4 x 4 bytes, which takes eight shuffles and is its own inverse. */
UB_INLINE void ub_words_slice(ub_words x[], int ways) {
    UB_UNROLL
    for (int i = 0; i < ways; i += 4) {
        ub_exchange_halves(&x[i], &x[i + 1], 1);
        ub_exchange_halves(&x[i + 2], &x[i + 3], 1);
        ub_exchange_halves(&x[i], &x[i + 2], 2);
        ub_exchange_halves(&x[i + 1], &x[i + 3], 2);
    }
}

UB_INLINE void ub_box_to_planes(uint8_t planes[4][256], const uint32_t words[256]) {
    /* Slicing leaves byte i of word j of vector k at 4j + k of plane i; it belongs at 16k + j. */
    const ub_vec quad = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const ub_vec order = (quad % 4 * 16 + quad / 4) * 0x01010101 + 0x0c080400;
    for (int at = 0; at < 256; at += 64) {
        ub_vec x[4];
        UB_UNROLL
        for (int i = 0; i < 4; i++)
            x[i] = ub_vec_load(words + at + 16 * i);
        ub_words_slice(x, 4);
        UB_UNROLL
        for (int i = 0; i < 4; i++)
            ub_vec_store(planes[i] + at,
                         (ub_vec)_mm512_permutexvar_epi8((__m512i)order, (__m512i)x[i]));
    }
}

/* One plane of `a op b`. `carry` comes from the plane below and goes to the one above. */
UB_INLINE ub_vec ub_plane_operate(enum ub_operator op, ub_vec a, ub_vec b, int plane,
                                  __mmask64 *carry) {
    __m512i result = (__m512i)UB_OPERATE(op, (ub_u8v)a, (ub_u8v)b);
    if (op == UB_XOR)
        return (ub_vec)result;
    const __m512i minus_one = _mm512_set1_epi8(-1);
    if (plane > 0)
        result = op == UB_ADD ? _mm512_mask_sub_epi8(result, *carry, result, minus_one)
                              : _mm512_mask_add_epi8(result, *carry, result, minus_one);
    /* The top bits of the operands and the result tell whether a byte overflowed. */
    *carry = _mm512_movepi8_mask((__m512i)(op == UB_ADD ? UB_VEC_GATE(a, b, result, 0xd4)
                                                        : UB_VEC_GATE(a, b, result, 0x8e)));
    return (ub_vec)result;
}

UB_INLINE void ub_boxes_look_up(const ub_box_tables *boxes, struct ub_formula formula, ub_words x[],
                                int ways) {
    ub_vec f[UB_MAX_WAYS];
    __asm__ volatile("" : "+r"(boxes));
    UB_UNROLL
    for (int box = 0; box < 4; box++) {
        __mmask64 carry[UB_MAX_WAYS / 4] = {0};
        UB_UNROLL
        for (int plane = 0; plane < 4; plane++) {
            ub_vec table[4];
            UB_UNROLL
            for (int i = 0; i < 4; i++) {
                table[i] = ub_vec_load(boxes->byte[box][plane] + 64 * i);
                if (ways > 4)
                    __asm__("" : "+v"(table[i]));
            }
            UB_UNROLL
            for (int i = 0; i < ways; i += 4) {
                const ub_vec entry = ub_plane_lookup((const uint8_t *)table, x[i + 3 - box]);
                f[i + plane] = box == 0 ? entry
                                        : ub_plane_operate(formula.before[box - 1], f[i + plane],
                                                           entry, plane, &carry[i / 4]);
            }
        }
    }
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        x[i] = f[i];
}

#endif
