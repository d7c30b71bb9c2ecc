/* The round on a tile in one AVX-512 register. See narrow.h for what these functions do. */
#ifndef UB_KALYNA_TILE_AVX512_H
#define UB_KALYNA_TILE_AVX512_H

#include "kernels/kalyna/sbox.h"

UB_INLINE ub_u64v permute_bytes(ub_u64v x, ub_u64v sources) {
    return (ub_u64v)_mm512_permutexvar_epi8((__m512i)sources, (__m512i)x);
}

UB_INLINE struct tile tile_enter(struct tile x) {
    const ub_u64v rows = {0, 4, 2, 6, 1, 5, 3, 7};
    return (struct tile){{permute_bytes(x.part[0], rows * EACH_BYTE + 0x3830282018100800)}};
}

UB_INLINE struct tile tile_leave(struct tile x) {
    const ub_u64v columns = {0, 1, 2, 3, 4, 5, 6, 7};
    return (struct tile){{permute_bytes(x.part[0], columns * EACH_BYTE + 0x3818280830102000)}};
}

/* The eight permutes are independent of each other, which matters more here than their number. */
UB_INLINE ub_u64v substitute(ub_u64v x, enum sbox_set set) {
    ub_u64v halves[2];
    UB_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        ub_vec found[4];
        UB_UNROLL
        for (unsigned box = 0; box < 4; box++) {
            const __m512i *table = (const __m512i *)ub_kalyna_sboxes[set][box] + 2 * half;
            const __mmask64 lane = UINT64_C(0xffff) << 8 * row_order(box);
            found[box] =
                (ub_vec)_mm512_maskz_permutex2var_epi8(lane, table[0], (__m512i)x, table[1]);
        }
        halves[half] = (ub_u64v)(ub_vec_xor3(found[0], found[1], found[2]) ^ found[3]);
    }
    return (ub_u64v)_mm512_mask_blend_epi8(_mm512_movepi8_mask((__m512i)x), (__m512i)halves[0],
                                           (__m512i)halves[1]);
}

/* The bytes that factor k brings to a row. ShiftRows comes before MixColumns, so it acts on their
 * source row; its inverse comes after. */
UB_INLINE uint64_t term_sources(unsigned row, unsigned k, unsigned columns,
                                enum ub_direction direction) {
    const unsigned shifted_row = direction == UB_ENCRYPT ? row + k : row;
    return 8 * row_order(row + k) * EACH_BYTE +
           shift_sources(shift_distance(shifted_row, columns, direction), columns);
}

UB_INLINE ub_vec mix_term(ub_u64v x, unsigned k, unsigned columns, enum ub_direction direction) {
    uint64_t s[8];
    UB_UNROLL
    for (unsigned word = 0; word < 8; word++)
        s[word] = term_sources(row_order(word), k, columns, direction);
    return (ub_vec)permute_bytes(multiply_bytes(x, mix_factor(tile_sboxes(direction), k)),
                                 (ub_u64v){s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]});
}

/* ShiftRows and MixColumns together, plus `key`. */
UB_INLINE ub_u64v diffuse(ub_u64v x, ub_u64v key, unsigned columns, enum ub_direction direction) {
    /* Factors of 1 go first, while the other products are under way. */
    static const uint8_t order[8] = {0, 1, 3, 2, 4, 5, 6, 7};
    ub_vec sum = (ub_vec)key;
    UB_UNROLL
    for (unsigned i = 0; i < 8; i += 2)
        sum = ub_vec_xor3(sum, mix_term(x, order[i], columns, direction),
                          mix_term(x, order[i + 1], columns, direction));
    return (ub_u64v)sum;
}

UB_INLINE struct tile tile_substitute(struct tile x, size_t bytes, enum ub_direction direction) {
    (void)bytes;
    return (struct tile){{substitute(x.part[0], tile_sboxes(direction))}};
}

UB_INLINE struct tile tile_diffuse(struct tile x, struct tile key, unsigned columns,
                                   enum ub_direction direction) {
    return (struct tile){{diffuse(x.part[0], key.part[0], columns, direction)}};
}

#endif
