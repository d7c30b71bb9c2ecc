/* The layout of the shuffle kernels. A vector holds one half, A or B, of several blocks, with a
 * byte for each nibble: 16 bytes a block for uBlock-128 and 32 for uBlock-256. Rotations and the
 * permutations PL and PR are then byte shuffles, whatever those bytes hold: a nibble of one block
 * (nibbles.h) or a bit of eight blocks (planes.h).
 *
 * Nibbles keep their natural order, except in uBlock-256 on AVX2, where no byte shuffle crosses
 * lanes. Its "crossed" layout has words 0 and 3 in one lane and words 1 and 2 in the other, so
 * ordered that PL and PR are each a byte shuffle followed by one permutation of 32-bit units. */
#ifndef UB_UBLOCK_LAYOUT_H
#define UB_UBLOCK_LAYOUT_H

#include "kernels/simd/simd.h"
#include "kernels/ublock/tables.h"

/* Unlike UB_AVX512, also true where that tier works on 32-byte vectors. */
#ifdef __AVX512VBMI__
#define UBLOCK_VBMI 1
#else
#define UBLOCK_VBMI 0
#endif

/* Reorders the four 64-bit units in every 32 bytes. */
#if UB_AVX512
#define REORDER64(x, a, b, c, d)                                                                   \
    (ub_vec) _mm512_permutex_epi64((__m512i)(x), _MM_SHUFFLE(d, c, b, a))
#else
#define REORDER64(x, a, b, c, d)                                                                   \
    (ub_vec) _mm256_permute4x64_epi64((__m256i)(x), _MM_SHUFFLE(d, c, b, a))
#endif

/* The same 32 bytes throughout a vector. */
UB_INLINE ub_vec load32(const void *from) {
#if UB_AVX512
    return (ub_vec)_mm512_broadcast_i64x4(_mm256_loadu_si256(from));
#else
    return ub_vec_load(from);
#endif
}

UB_INLINE bool is_crossed(size_t block_bytes) {
    return block_bytes == 32 && !UBLOCK_VBMI;
}

UB_INLINE const struct ublock_layout *layout(size_t block_bytes) {
    return block_bytes == 16 ? &ub_ublock_layout128
           : UBLOCK_VBMI     ? &ub_ublock_layout256
                             : &ub_ublock_layout256_crossed;
}

/* rot(x, 4 * nibbles) of the specification. */
UB_INLINE ub_vec rotate(size_t block_bytes, ub_vec x, unsigned nibbles) {
    if (UBLOCK_VBMI) /* spares the shuffle port */
        return (ub_vec)((ub_u64v)x >> 8 * nibbles | (ub_u64v)x << (64 - 8 * nibbles));
    return ub_vec_shuffle(x, load32(layout(block_bytes)->rotate[nibbles]));
}

UB_INLINE ub_vec shuffle_half(size_t block_bytes, ub_vec x, const uint8_t indices[32]) {
#if UBLOCK_VBMI
    static const uint64_t start[8] = {[4] = 32, 32, 32, 32};
    if (block_bytes == 32) {
        const ub_vec offsets = (ub_vec)((ub_u64v)ub_vec_load(start) * 0x0101010101010101);
        return (ub_vec)UB_MM(permutexvar_epi8)((ub_native)(load32(indices) | offsets),
                                               (ub_native)x);
    }
#endif
    (void)block_bytes;
    return ub_vec_shuffle(x, load32(indices));
}

UB_INLINE ub_vec cross(size_t block_bytes, ub_vec x, const uint32_t indices[8]) {
#if !UBLOCK_VBMI
    if (block_bytes == 32)
        return (ub_vec)_mm256_permutevar8x32_epi32((__m256i)x, (__m256i)load32(indices));
#endif
    (void)block_bytes, (void)indices;
    return x;
}

/* A rotation and then PL or PR, in two steps so that a sum of such terms can share the second. */
UB_INLINE ub_vec start_permute(size_t block_bytes, int half, ub_vec x, unsigned nibbles) {
    return shuffle_half(block_bytes, x, layout(block_bytes)->permute[half][nibbles]);
}

UB_INLINE ub_vec finish_permute(size_t block_bytes, int half, ub_vec x) {
    return cross(block_bytes, x, ub_ublock_crossing.forward[half]);
}

UB_INLINE ub_vec permute(size_t block_bytes, int half, ub_vec x) {
    return finish_permute(block_bytes, half, start_permute(block_bytes, half, x, 0));
}

UB_INLINE ub_vec unpermute(size_t block_bytes, int half, ub_vec x) {
    x = cross(block_bytes, x, ub_ublock_crossing.backward[half]);
    return shuffle_half(block_bytes, x, layout(block_bytes)->unpermute[half]);
}

/* From nibbles in their natural order, and back. */
UB_INLINE ub_vec enter_layout(size_t block_bytes, ub_vec x) {
    if (!is_crossed(block_bytes))
        return x;
    return ub_vec_shuffle(REORDER64(x, 0, 3, 1, 2), load32(ub_ublock_crossing.enter));
}

UB_INLINE ub_vec leave_layout(size_t block_bytes, ub_vec x) {
    if (!is_crossed(block_bytes))
        return x;
    return REORDER64(ub_vec_shuffle(x, load32(ub_ublock_crossing.leave)), 0, 2, 3, 1);
}

/* Gives every lane of a vector of blocks 8 bytes of A and then 8 of B. It is its own inverse. */
UB_INLINE ub_vec pair_halves(size_t block_bytes, ub_vec blocks) {
    return block_bytes == 16 ? blocks : REORDER64(blocks, 0, 2, 1, 3);
}

/* Both halves, from the high and the low nibbles of what pair_halves gave. */
UB_INLINE void zip_nibbles(size_t block_bytes, ub_vec *a, ub_vec *b, ub_vec high, ub_vec low) {
    *a = enter_layout(block_bytes, ub_vec_zip_low8(high, low));
    *b = enter_layout(block_bytes, ub_vec_zip_high8(high, low));
}

/* Round keys in this layout, in order of use. Keys that all blocks share take 32 bytes each;
 * otherwise each block has its own and they fill a vector. */
struct round_keys {
    const void *vectors;
    size_t rounds;
    bool shared;
};

UB_INLINE ub_vec round_key(struct round_keys keys, size_t index) {
    const uint8_t *bytes = keys.vectors;
    return keys.shared ? load32(bytes + 32 * index) : ub_vec_load(bytes + UB_VEC_BYTES * index);
}

UB_INLINE ub_vec xor3(ub_vec a, ub_vec b, ub_vec c) {
#if UBLOCK_VBMI
    return (ub_vec)UB_MM(ternarylogic_epi32)((ub_native)a, (ub_native)b, (ub_native)c, 0x96);
#else
    return a ^ b ^ c;
#endif
}

/* Fixes the order of a sum, which compilers would otherwise choose with no regard to latency. */
UB_INLINE ub_vec settled(ub_vec x) {
    __asm__("" : "+v"(x));
    return x;
}

#endif
