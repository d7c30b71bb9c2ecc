/* ECB in the layout of layout.h: nibbles for a few blocks, planes for a few dozen. */
#include "kernels/ublock/kernels.h"
#include "kernels/ublock/nibbles.h"
#include "kernels/ublock/planes.h"

/* `bytes` is a multiple of 16, up to a whole vector. Plain loads, unlike masked ones, can take
 * their data from a store that is still under way. */
UB_INLINE ub_vec load_part(const uint8_t *in, size_t bytes) {
    if (bytes == UB_VEC_BYTES)
        return ub_vec_load(in);
#if UB_AVX512
    if (bytes == 48)
        return (ub_vec)_mm512_maskz_loadu_epi64(0x3f, in);
    if (bytes == 32)
        return load32(in);
#endif
    return ub_vec_load_lane(in);
}

UB_INLINE void store_part(uint8_t *out, ub_vec x, size_t bytes) {
    if (bytes == UB_VEC_BYTES)
        ub_vec_store(out, x);
#if UB_AVX512
    else if (bytes == 48)
        _mm512_mask_storeu_epi64(out, 0x3f, (__m512i)x);
    else if (bytes == 32)
        _mm256_storeu_si256((void *)out, _mm512_castsi512_si256((__m512i)x));
    else
        _mm_storeu_si128((void *)out, _mm512_castsi512_si128((__m512i)x));
#else
    else
        _mm_storeu_si128((void *)out, _mm256_castsi256_si128((__m256i)x));
#endif
}

/* `count` vectors, of which the last may be short. */
UB_INLINE void crypt_vectors(size_t block_bytes, enum ub_direction direction,
                             const struct ublock_schedule *schedule, uint8_t *out,
                             const uint8_t *in, size_t count, size_t bytes) {
    const struct round_keys keys = {schedule->nibbles, schedule->rounds, .shared = true};
    const size_t last_bytes = bytes - (count - 1) * UB_VEC_BYTES;
    ub_vec x[2][2];
    UB_UNROLL
    for (size_t i = 0; i < count; i++) {
        const size_t part = i + 1 < count ? UB_VEC_BYTES : last_bytes;
        split_nibbles(block_bytes, x[i], load_part(in + i * UB_VEC_BYTES, part));
    }
    crypt_nibbles(block_bytes, direction, keys, x, count);
    UB_UNROLL
    for (size_t i = 0; i < count; i++) {
        const size_t part = i + 1 < count ? UB_VEC_BYTES : last_bytes;
        store_part(out + i * UB_VEC_BYTES, join_nibbles(block_bytes, x[i]), part);
    }
}

UB_INLINE void narrow(size_t block_bytes, enum ub_direction direction,
                      const struct ublock_schedule *schedule, uint8_t *out, const uint8_t *in,
                      size_t blocks) {
    size_t left = blocks * block_bytes;
    while (left > UB_VEC_BYTES) {
        const size_t bytes = ub_min(left, 2 * sizeof(ub_vec));
        crypt_vectors(block_bytes, direction, schedule, out, in, 2, bytes);
        in += bytes, out += bytes, left -= bytes;
    }
    if (left > 0)
        crypt_vectors(block_bytes, direction, schedule, out, in, 1, left);
}

UB_INLINE void prepare_planes(size_t block_bytes, struct ublock_schedule *schedule) {
    const size_t rounds = schedule->rounds;
    for (size_t round = 0; round <= rounds; round++) {
        ub_vec key[2] = {load32(schedule->nibbles[round][A]), load32(schedule->nibbles[round][B])};
        if (round > 0)
            fold_key(block_bytes, &key[A], &key[B],
                     ub_vec_splat32(UBLOCK_SBOX_OFFSET * 0x01010101));
        UB_UNROLL
        for (int i = 0; i < 8; i++) {
            const ub_vec plane = spread_plane(key[i / 4], i % 4);
            store_part(schedule->planes[round][i / 4][i % 4], plane, 32);
        }
    }
}

UB_INLINE void planes(size_t block_bytes, enum ub_direction direction,
                      const struct ublock_schedule *schedule, uint8_t *out, const uint8_t *in,
                      size_t blocks) {
    const struct round_keys keys = {schedule->planes, schedule->rounds, .shared = true};
    for (size_t at = 0; at < blocks * block_bytes; at += PLANES_BYTES)
        crypt_planes(block_bytes, direction, keys, out + at, in + at);
}

UBLOCK_DEFINE_CRYPT(128, narrow)
UBLOCK_DEFINE_CRYPT(256, narrow)
UBLOCK_DEFINE_PREPARED(128, planes)
UBLOCK_DEFINE_PREPARED(256, planes)
