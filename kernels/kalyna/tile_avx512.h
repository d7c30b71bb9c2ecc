/* The round on a tile in one AVX-512 register, by columns. Up to 32 bytes, all but the lookups
 * use half of the register, which many cores do twice as fast. See narrow.h for the interface. */
#ifndef UB_KALYNA_TILE_AVX512_H
#define UB_KALYNA_TILE_AVX512_H

#include "kernels/kalyna/sbox.h"
#include "kernels/kalyna/transpose.h"

UB_INLINE __m256i low_half(ub_u64v x) {
    return _mm512_castsi512_si256((__m512i)x);
}

/* The high half is left unspecified. */
UB_INLINE ub_u64v widen(__m256i x) {
    return (ub_u64v)_mm512_castsi256_si512(x);
}

/* Each sized_ function works on at least the first `bytes` of a register. */
UB_INLINE ub_u64v sized_top_bits(ub_u64v x, size_t bytes) {
    if (bytes > 32)
        return (ub_u64v)ub_plane_multiply((ub_vec)x, 0x80 * EACH_BYTE);
    return widen(_mm256_cmpgt_epi8(_mm256_setzero_si256(), low_half(x)));
}

UB_INLINE ub_u64v sized_select(ub_u64v mask, ub_u64v one, ub_u64v zero, size_t bytes) {
    if (bytes > 32)
        return (ub_u64v)UB_VEC_GATE(zero, one, mask, 0xd8);
    return widen(_mm256_ternarylogic_epi32(low_half(zero), low_half(one), low_half(mask), 0xd8));
}

UB_INLINE ub_u64v sized_xor3(ub_u64v a, ub_u64v b, ub_u64v c, size_t bytes) {
    if (bytes > 32)
        return (ub_u64v)ub_vec_xor3((ub_vec)a, (ub_vec)b, (ub_vec)c);
    return widen(_mm256_ternarylogic_epi32(low_half(a), low_half(b), low_half(c), 0x96));
}

UB_INLINE ub_u64v sized_multiply(ub_u64v x, uint8_t factor, size_t bytes) {
    if (bytes > 32 || factor == 1)
        return multiply_bytes(x, factor);
    const __m256i matrix = _mm256_set1_epi64x((long long)affine_matrix(factor));
    return widen(_mm256_gf2p8affine_epi64_epi8(low_half(x), matrix, 0));
}

/* A block of two columns fits in a lane, where shuffles are quicker. */
UB_INLINE ub_u64v sized_permute(ub_u64v x, ub_u64v sources, size_t bytes, unsigned columns) {
    if (bytes > 32)
        return columns == 2 ? (ub_u64v)ub_vec_shuffle((ub_vec)x, (ub_vec)sources)
                            : permute_bytes(x, sources);
    return widen(columns == 2 ? _mm256_shuffle_epi8(low_half(x), low_half(sources))
                              : _mm256_permutexvar_epi8(low_half(sources), low_half(x)));
}

/* The eight permutes are independent of each other, which matters more here than their number. */
UB_INLINE struct tile tile_substitute(struct tile tile, size_t bytes, enum ub_direction direction) {
    const __m512i x = (__m512i)tile.part[0];
    const ub_u64v top_bits = sized_top_bits(tile.part[0], bytes);
    ub_u64v found = {0};
    UB_UNROLL
    for (unsigned box = 0; box < 4; box++) {
        const __m512i *table = (const __m512i *)ub_kalyna_sboxes[tile_sboxes(direction)][box];
        const ub_u64v low = (ub_u64v)_mm512_permutex2var_epi8(table[0], x, table[1]);
        const ub_u64v high = (ub_u64v)_mm512_permutex2var_epi8(table[2], x, table[3]);
        const ub_u64v entries = sized_select(top_bits, high, low, bytes);
        const ub_u64v rows = (ub_u64v)ub_vec_load(ub_kalyna_box_masks[box]);
        found = box == 0 ? entries : sized_select(rows, entries, found, bytes);
    }
    return (struct tile){{found}};
}

/* The bytes that factor k brings to a column. ShiftRows comes before MixColumns, so it acts on
 * their source row; its inverse comes after. */
UB_INLINE ub_u64v term_sources(unsigned k, unsigned columns, enum ub_direction direction) {
    const ub_u64v column = {0, 1, 2, 3, 4, 5, 6, 7};
    ub_u64v sources = {0};
    UB_UNROLL
    for (unsigned row = 0; row < 8; row++) {
        const unsigned shifted = direction == UB_ENCRYPT ? row + k : row;
        const ub_u64v within_block =
            (column - shift_distance(shifted, columns, direction)) % columns;
        sources |= (8 * (column - column % columns + within_block) + (row + k) % 8) << 8 * row;
    }
    return sources;
}

UB_INLINE struct tile tile_diffuse(struct tile x, struct tile key, size_t bytes, unsigned columns,
                                   enum ub_direction direction) {
    ub_u64v products[8];
    UB_UNROLL
    for (unsigned k = 0; k < 8; k++)
        products[k] = sized_multiply(x.part[0], mix_factor(tile_sboxes(direction), k), bytes);
    /* Terms with a factor of 1 go first, while the other products are under way. */
    static const uint8_t order[8] = {0, 1, 3, 2, 4, 5, 6, 7};
    ub_u64v t[8];
    UB_UNROLL
    for (unsigned i = 0; i < 8; i++)
        t[i] = sized_permute(products[order[i]], term_sources(order[i], columns, direction), bytes,
                             columns);
    const ub_u64v early = sized_xor3(sized_xor3(t[0], t[1], key.part[0], bytes), t[2], t[3], bytes);
    return (struct tile){{sized_xor3(early, sized_xor3(t[4], t[5], t[6], bytes), t[7], bytes)}};
}

#endif
