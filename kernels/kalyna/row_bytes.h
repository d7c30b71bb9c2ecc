/* A row of the wide kernel on the vector tiers: one register, with a byte from each column of the
 * batch. See wide.h for what these functions do. */
#ifndef UB_KALYNA_ROW_BYTES_H
#define UB_KALYNA_ROW_BYTES_H

#include "kernels/kalyna/narrow.h"

enum { ROW_VECTORS = 1 };

struct row {
    ub_u64v part[ROW_VECTORS];
};

UB_INLINE struct row row_multiply(struct row x, uint8_t factor) {
    return (struct row){{multiply_bytes(x.part[0], factor)}};
}

UB_INLINE void row_substitute(struct row *x, unsigned box, enum ub_direction direction) {
    const enum sbox_set set = scaled_sboxes(direction);
#if UB_AVX512
    x->part[0] = (ub_u64v)ub_plane_lookup(ub_kalyna_sboxes[set][box], (ub_vec)x->part[0]);
#else
    x->part[0] = look_up((const uint8_t *)ub_kalyna_sbox_steps[set][box % 2] + box / 2 * 16, true,
                         x->part[0]);
#endif
}

UB_INLINE ub_u64v shift_bytes(ub_u64v x, unsigned distance, unsigned columns) {
    /* A rotation leaves the shuffle ports to the S-boxes. */
    if (UB_AVX512 && columns == 8)
        return x << 8 * distance | x >> (64 - 8 * distance);
    if (UB_AVX512 && columns == 4)
        return (ub_u64v)ub_vec_rotl32((ub_vec)x, 8 * distance);
    const uint64_t sources = shift_sources(distance, columns),
                   lane[2] = {sources, sources + 8 * EACH_BYTE};
    return (ub_u64v)ub_vec_shuffle((ub_vec)x, ub_vec_load_lane(lane));
}

UB_INLINE struct row row_key(const struct tile *key, unsigned row) {
    uint64_t word;
    memcpy(&word, (const uint8_t *)key + 8 * row_order(row), sizeof word);
    return (struct row){{(ub_u64v)ub_vec_splat64(word)}};
}

/* Transposes the square of 64-bit words. */
UB_INLINE void transpose(ub_u64v x[VECTOR_WORDS]) {
    ub_u64v y[VECTOR_WORDS];
    UB_UNROLL
    for (unsigned i = 0; i < VECTOR_WORDS; i += 2) {
        y[i] = (ub_u64v)ub_vec_zip_low64((ub_vec)x[i], (ub_vec)x[i + 1]);
        y[i + 1] = (ub_u64v)ub_vec_zip_high64((ub_vec)x[i], (ub_vec)x[i + 1]);
    }
    UB_UNROLL
    for (unsigned i = 0; i < 2; i++) { /* the lanes of y[i], y[i + 2], .. form a square */
#if UB_AVX512
        ub_u64v z[4];
        UB_UNROLL
        for (unsigned j = 0; j < 4; j += 2) {
            z[j] =
                __builtin_shufflevector(y[i + 2 * j], y[i + 2 * j + 2], 0, 1, 4, 5, 8, 9, 12, 13);
            z[j + 1] =
                __builtin_shufflevector(y[i + 2 * j], y[i + 2 * j + 2], 2, 3, 6, 7, 10, 11, 14, 15);
        }
        UB_UNROLL
        for (unsigned j = 0; j < 2; j++) {
            x[i + 2 * j] = __builtin_shufflevector(z[j], z[j + 2], 0, 1, 4, 5, 8, 9, 12, 13);
            x[i + 2 * j + 4] = __builtin_shufflevector(z[j], z[j + 2], 2, 3, 6, 7, 10, 11, 14, 15);
        }
#else
        x[i] = __builtin_shufflevector(y[i], y[i + 2], 0, 1, 4, 5);
        x[i + 2] = __builtin_shufflevector(y[i], y[i + 2], 2, 3, 6, 7);
#endif
    }
}

UB_INLINE void rows_load(struct row rows[8], const uint8_t *in, const struct tile *key,
                         enum ub_direction direction) {
    ub_u64v words[TILE_VECTORS][VECTOR_WORDS];
    UB_UNROLL
    for (unsigned t = 0; t < VECTOR_WORDS; t++) {
        const struct tile x =
            tile_enter(tile_whiten(tile_load(in + t * TILE_BYTES, TILE_BYTES), *key, direction));
        UB_UNROLL
        for (unsigned i = 0; i < TILE_VECTORS; i++)
            words[i][t] = x.part[i];
    }
    UB_UNROLL
    for (unsigned i = 0; i < TILE_VECTORS; i++)
        transpose(words[i]);
    UB_UNROLL
    for (unsigned i = 0; i < 8; i++)
        rows[row_order(i)].part[0] = words[i / VECTOR_WORDS][i % VECTOR_WORDS];
}

UB_INLINE void rows_store(uint8_t *out, struct row rows[8], const struct tile *key,
                          enum ub_direction direction) {
    ub_u64v words[TILE_VECTORS][VECTOR_WORDS];
    UB_UNROLL
    for (unsigned i = 0; i < 8; i++)
        words[i / VECTOR_WORDS][i % VECTOR_WORDS] = rows[row_order(i)].part[0];
    UB_UNROLL
    for (unsigned i = 0; i < TILE_VECTORS; i++)
        transpose(words[i]);
    UB_UNROLL
    for (unsigned t = 0; t < VECTOR_WORDS; t++) {
        struct tile x;
        UB_UNROLL
        for (unsigned i = 0; i < TILE_VECTORS; i++)
            x.part[i] = words[i][t];
        tile_store(out + t * TILE_BYTES, tile_whiten(tile_leave(x), *key, direction), TILE_BYTES);
    }
}

#endif
