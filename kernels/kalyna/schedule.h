/* The key schedule. The even round keys do not depend on each other, so they share tiles. */
#ifndef UB_KALYNA_SCHEDULE_H
#define UB_KALYNA_SCHEDULE_H

#include "kernels/kalyna/narrow.h"

#if UB_AVX512
#include "kernels/kalyna/transpose.h"
#endif

enum { MAX_EVEN_KEYS = MAX_ROUNDS / 2 + 1 };

/* R(x) ^ key */
UB_INLINE struct tile tile_round(struct tile x, struct tile key, size_t bytes, unsigned columns) {
    return tile_diffuse(tile_substitute(x, bytes, UB_ENCRYPT), key, bytes, columns, UB_ENCRYPT);
}

/* R(R(x + added) ^ xored) + added, by columns. */
UB_INLINE struct tile two_rounds(struct tile x, struct tile added, struct tile xored, size_t bytes,
                                 unsigned columns) {
    x = tile_enter(tile_whiten(x, added, UB_ENCRYPT));
    xored = tile_enter(xored);
    UB_NO_UNROLL
    for (int i = 0; i < 2; i++, xored = (struct tile){0})
        x = tile_round(x, xored, bytes, columns);
    return tile_whiten(tile_leave(x), added, UB_ENCRYPT);
}

/* The standard's intermediate key, K-sigma, in every block of the first `step` bytes. */
UB_INLINE struct tile intermediate_key(const uint8_t *key, size_t key_bytes, size_t step,
                                       unsigned columns) {
    const size_t bytes = 8 * columns;
    struct tile x = {0};
    UB_UNROLL
    for (unsigned i = 0; i < 8; i++)
        tile_set_word(&x, i, i % columns ? 0 : columns + key_bytes / 8 + 1);
    x = two_rounds(x, tile_load(key, bytes), tile_load(key + key_bytes - bytes, bytes), step,
                   columns);
    return tile_leave(tile_round(tile_enter(x), (struct tile){0}, step, columns));
}

/* Writes to `even` the part of the key from which each even round key starts. */
UB_INLINE void rotate_key(uint8_t *even, size_t count, const uint8_t *key, size_t key_bytes,
                          unsigned columns) {
    const size_t bytes = 8 * columns;
    for (size_t i = 0; i < count; i++) {
        const size_t start = key_bytes == bytes ? 8 * i : 8 * (i / 2) + i % 2 * bytes;
        UB_UNROLL
        for (size_t at = 0; at < bytes; at += 8)
            memcpy(even + i * bytes + at, key + ((start + at) & (key_bytes - 1)), 8);
    }
}

/* One part of the tile that starts `distance` words into x and wraps round. */
UB_INLINE ub_u64v later_columns(const struct tile *x, unsigned part, unsigned distance) {
    ub_u64v later = {0};
    UB_UNROLL
    for (unsigned i = 0; i < VECTOR_WORDS; i++)
        later[i] = tile_word(x, (part * VECTOR_WORDS + i + distance) % 8);
    return later;
}

/* The even key before it, rotated by 2 * columns + 3 bytes. */
UB_INLINE struct tile odd_key(struct tile even, unsigned columns) {
    const unsigned words = (2 * columns + 3) / 8, bits = (2 * columns + 3) % 8 * 8;
    struct tile odd;
    UB_UNROLL
    for (unsigned i = 0; i < TILE_VECTORS; i++) {
        const ub_u64v low = later_columns(&even, i, words),
                      high = later_columns(&even, i, words + 1);
        odd.part[i] = low >> bits | high << (64 - bits);
    }
    return odd;
}

UB_INLINE void set_round_key(struct schedule *schedule, size_t i, struct tile key) {
    schedule->keys[NARROW_KEYS][i] = tile_enter(key);
#if UB_AVX512
    schedule->keys[WIDE_KEYS][i] = to_rows(key);
#endif
}

UB_INLINE void expand_key(struct schedule *schedule, const uint8_t *key, size_t key_bytes,
                          unsigned columns) {
    const size_t rounds = key_bytes == 16 ? 10 : key_bytes == 32 ? 14 : 18;
    const size_t bytes = 8 * columns, per_tile = UB_GENERIC ? 1 : TILE_BYTES / bytes;
    const size_t step = per_tile * bytes;
    /* The even keys, rounded up to whole tiles. */
    const size_t count = (rounds / 2 + per_tile) / per_tile * per_tile;
    _Alignas(64) uint8_t even_keys[MAX_EVEN_KEYS * TILE_BYTES];
    rotate_key(even_keys, count, key, key_bytes, columns);

    const struct tile intermediate = intermediate_key(key, key_bytes, step, columns);
    struct tile constant = {0};
    UB_UNROLL
    for (unsigned i = 0; i < 8; i++)
        tile_set_word(&constant, i, UINT64_C(0x0001000100010001) << i / columns);
    for (uint8_t *keys = even_keys; keys < even_keys + count * bytes; keys += step) {
        const struct tile mask = tile_whiten(intermediate, constant, UB_ENCRYPT);
        tile_store(keys, two_rounds(tile_load(keys, step), mask, mask, step, columns), step);
        UB_UNROLL
        for (size_t i = 0; i < TILE_VECTORS; i++)
            constant.part[i] <<= per_tile;
    }

    schedule->rounds = rounds;
    schedule->outer_keys[UB_ENCRYPT] = tile_load(even_keys, bytes);
    schedule->outer_keys[UB_DECRYPT] = tile_load(even_keys + rounds / 2 * bytes, bytes);
    for (size_t i = 0; i < rounds; i += 2) {
        const struct tile even = tile_load(even_keys + i / 2 * bytes, bytes);
        if (i > 0)
            set_round_key(schedule, i - 1, even);
        set_round_key(schedule, i, odd_key(even, columns));
    }
    set_round_key(schedule, rounds - 1, (struct tile){0});
    ub_wipe(even_keys, count * bytes);
}

#endif
