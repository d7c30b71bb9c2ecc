/* The layout of the narrow and most many-key kernels. A vector holds one half, A or B, of several
 * blocks, with a byte for each nibble: 16 bytes a block for uBlock-128 and 32 for uBlock-256.
 * Rotations and the permutations PL and PR are then byte shuffles, whatever those bytes hold: a
 * nibble of one block (nibbles.h) or a bit of eight blocks (planes.h). */
#ifndef UB_UBLOCK_LAYOUT_H
#define UB_UBLOCK_LAYOUT_H

#include "kernels/ublock/tables.h"
#include "kernels/ublock/vectors.h"

/* rot(x, 4 * nibbles) of the specification. */
UB_INLINE ub_vec rotate(ub_vec x, unsigned nibbles) {
    if (UBLOCK_AVX512) /* spares the shuffle port */
        return (ub_vec)((ub_u64v)x >> 8 * nibbles | (ub_u64v)x << (64 - 8 * nibbles));
    return ub_vec_shuffle(x, load32(ub_ublock_nibble_tables.rotate[nibbles]));
}

/* Whether shuffle_half is a single instruction. No byte shuffle of AVX2 crosses lanes. */
UB_INLINE bool shuffles_at_once(size_t block_bytes) {
    return block_bytes == 16 || UBLOCK_AVX512;
}

/* Adds `addend` where that delays the result least. */
UB_INLINE ub_vec shuffle_half(size_t block_bytes, ub_vec x, const uint8_t table[32],
                              ub_vec addend) {
    const ub_vec indices = load32(table);
    if (block_bytes == 16)
        return ub_vec_shuffle(x, indices) ^ addend;
    const ub_vec starts = lane_numbers() * 0x10101010;
#if UBLOCK_AVX512
    const ub_vec across = indices | (starts & 0x20202020);
    return (ub_vec)UB_MM(permutexvar_epi8)((ub_native)across, (ub_native)x) ^ addend;
#else
    const ub_vec near = indices | ((indices ^ starts) & 0x10101010) << 3, far = near ^ 0x80808080;
    const ub_vec swapped = ub_vec_pin((ub_vec)_mm256_permute2x128_si256((__m256i)x, (__m256i)x, 1));
    return ub_vec_pin(ub_vec_shuffle(x, near) ^ addend) ^ ub_vec_shuffle(swapped, far);
#endif
}

UB_INLINE const struct ublock_layout *layout(size_t block_bytes) {
    return block_bytes == 16 ? &ub_ublock_layout128 : &ub_ublock_layout256;
}

/* In each lane, the bytes of the high nibbles and then those of the low ones. */
UB_INLINE ub_vec unzip_bytes(ub_vec x) {
    static const uint8_t order[16] = {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15};
    return ub_vec_shuffle(x, ub_vec_load_lane(order));
}

/* Gives every lane of a vector of blocks 8 bytes of A and then 8 of B. It is its own inverse. */
UB_INLINE ub_vec pair_halves(size_t block_bytes, ub_vec blocks) {
    if (block_bytes == 16)
        return blocks;
#if UB_AVX512
    return (ub_vec)_mm512_permutex_epi64((__m512i)blocks, _MM_SHUFFLE(3, 1, 2, 0));
#else
    return (ub_vec)_mm256_permute4x64_epi64((__m256i)blocks, _MM_SHUFFLE(3, 1, 2, 0));
#endif
}

#endif
