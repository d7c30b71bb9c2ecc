/* Kalyna on one tile at a time, for serial modes and short input. Each tier supplies:
 *
 * - tile_enter and tile_leave, from the layout by columns to that of the rounds and back;
 * - tile_substitute: the S-boxes, on at least the first `bytes` of the tile;
 * - tile_diffuse: ShiftRows and MixColumns, or their inverses, and the XOR of a key, which is
 *   zero when decrypting. */
#ifndef UB_KALYNA_NARROW_H
#define UB_KALYNA_NARROW_H

#include "kernels/kalyna/state.h"

#if UB_AVX512
#include "kernels/kalyna/tile_avx512.h"
#elif UB_AVX2
#include "kernels/kalyna/tile_avx2.h"
#else
#include "kernels/kalyna/tile_generic.h"
#endif

/* Repeats 16, 32 or 64 bytes to fill a tile. */
UB_INLINE struct tile tile_load(const uint8_t *from, size_t bytes) {
    struct tile x;
    UB_UNROLL
    for (size_t i = 0; i < TILE_VECTORS; i++) {
        ub_vec part;
        if (bytes >= UB_VEC_BYTES)
            part = ub_vec_load(from + i * UB_VEC_BYTES % bytes);
#if UB_AVX512
        else if (bytes == 32)
            part = (ub_vec)_mm512_broadcast_i64x4(_mm256_loadu_si256((const void *)from));
#endif
        else
            part = ub_vec_load_lane(from);
        x.part[i] = little_endian((ub_u64v)part);
    }
    return x;
}

UB_INLINE void tile_store(uint8_t *to, struct tile x, size_t bytes) {
    UB_UNROLL
    for (size_t i = 0; i < TILE_VECTORS; i++) {
        const ub_u64v part = little_endian(x.part[i]);
        if (i * UB_VEC_BYTES < bytes)
            memcpy(to + i * UB_VEC_BYTES, &part, ub_min(bytes - i * UB_VEC_BYTES, UB_VEC_BYTES));
    }
}

/* For 16, 32, 48 or 64 bytes, not known at compile time. */
UB_INLINE struct tile tile_load_some(const uint8_t *from, size_t bytes) {
    if (bytes == 48) {
        struct tile x = tile_load(from + 32, 16);
        memcpy(&x, from, 32);
        return x;
    }
    return bytes == 16   ? tile_load(from, 16)
           : bytes == 32 ? tile_load(from, 32)
                         : tile_load(from, 64);
}

UB_INLINE void tile_store_some(uint8_t *to, struct tile x, size_t bytes) {
    UB_UNROLL
    for (size_t size = 16; size <= TILE_BYTES; size += 16)
        if (bytes == size)
            tile_store(to, x, size);
}

UB_INLINE struct tile tile_xor(struct tile x, struct tile y) {
    UB_UNROLL
    for (size_t i = 0; i < TILE_VECTORS; i++)
        x.part[i] ^= y.part[i];
    return x;
}

UB_INLINE struct tile tile_whiten(struct tile x, struct tile key, enum ub_direction direction) {
    UB_UNROLL
    for (size_t i = 0; i < TILE_VECTORS; i++)
        x.part[i] = whiten(x.part[i], key.part[i], direction);
    return x;
}

/* R(x) ^ key, or its inverse. */
UB_INLINE struct tile tile_round(struct tile x, struct tile key, size_t bytes, unsigned columns,
                                 enum ub_direction direction) {
    if (direction == UB_ENCRYPT)
        return tile_diffuse(tile_substitute(x, bytes, direction), key, columns, direction);
    x = tile_diffuse(tile_xor(x, key), (struct tile){0}, columns, direction);
    return tile_substitute(x, bytes, direction);
}

UB_INLINE struct tile tile_crypt(const struct schedule *schedule, struct tile x, size_t bytes,
                                 unsigned columns, enum ub_direction direction) {
    x = tile_enter(tile_whiten(x, schedule->outer_keys[direction], direction));
    for (size_t i = 0; i < schedule->rounds; i++) {
        ub_compiler_barrier();
        x = tile_round(x, *round_key(schedule, i, direction), bytes, columns, direction);
    }
    return tile_whiten(tile_leave(x), schedule->outer_keys[!direction], direction);
}

/* The vector tiers do a whole tile in the time of one block; the generic tier does not. */
UB_INLINE void narrow_crypt(const struct schedule *schedule, uint8_t *out, const uint8_t *in,
                            size_t blocks, unsigned columns, enum ub_direction direction) {
    const size_t block_bytes = 8 * columns, step = UB_GENERIC ? block_bytes : TILE_BYTES;
    for (size_t left = blocks * block_bytes; left > 0;) {
        const size_t bytes = step == block_bytes ? step : ub_min(left, step);
        struct tile x = tile_load_some(in, bytes);
        tile_store_some(out, tile_crypt(schedule, x, step, columns, direction), bytes);
        in += bytes;
        out += bytes;
        left -= bytes;
    }
}

UB_INLINE void narrow_chain(const struct schedule *schedule, uint8_t *state, uint8_t *out,
                            const uint8_t *in, size_t blocks, unsigned columns) {
    const size_t bytes = 8 * columns;
    struct tile x = tile_load(state, bytes);
    for (size_t at = 0; at < blocks * bytes; at += bytes) {
        x = tile_crypt(schedule, tile_xor(x, tile_load(in + at, bytes)), bytes, columns,
                       UB_ENCRYPT);
        tile_store(out + at, x, bytes);
    }
    tile_store(state, x, bytes);
}

#endif
