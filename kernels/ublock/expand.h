/* The key schedule, for as many keys as a vector has lanes (depth 1: nibbles) or for eight times
 * as many (depth 4: planes). k[q] is quarter q of the key register, in a lane of its own; under a
 * 128-bit key only the first 8 bytes of that lane count. uBlock-256 gives each block two lanes,
 * and both must hold its key. */
#ifndef UB_UBLOCK_EXPAND_H
#define UB_UBLOCK_EXPAND_H

#include "kernels/ublock/nibbles.h"
#include "kernels/ublock/planes.h"

UB_INLINE ub_vec swap_words(ub_vec x) {
    return (ub_vec)UB_MM(shuffle_epi32)((ub_native)x, _MM_SHUFFLE(1, 0, 3, 2));
}

/* Plane p of the S-box's offset. */
UB_INLINE ub_vec offset_plane(int p) {
    return ub_vec_splat32(UBLOCK_SBOX_OFFSET >> p & 1 ? UINT32_MAX : 0);
}

/* K2 ^= s(K0 ^ constant) and K3 ^= T(K1). */
UB_INLINE void feed_forward(int depth, ub_vec k[4][4], ub_vec constant) {
    if (depth == 1) {
        k[2][0] ^= look_up(ub_ublock_nibble_tables.sbox, k[0][0] ^ constant);
        k[3][0] ^= look_up(ub_ublock_nibble_tables.times_two, k[1][0]);
        return;
    }
    const ub_vec doubled[4] = {k[1][3], k[1][0] ^ k[1][3], k[1][1], k[1][2]};
    ub_vec boxed[4];
    UB_UNROLL
    for (int p = 0; p < 4; p++)
        boxed[p] = k[0][p] ^ spread_bit(constant, ub_vec_splat32(0x01010101u << p));
    sbox_gates(boxed, false);
    UB_UNROLL
    for (int p = 0; p < 4; p++) {
        k[2][p] ^= boxed[p] ^ offset_plane(p);
        k[3][p] ^= doubled[p];
    }
}

UB_INLINE void update_key(size_t block_bytes, size_t key_bytes, int depth, ub_vec k[4][4],
                          size_t round) {
    const ub_vec pk = ub_vec_load_lane(ublock_key_permutation(block_bytes, key_bytes));
    UB_UNROLL
    for (int p = 0; p < depth; p++) {
        k[0][p] =
            ub_vec_shuffle(key_bytes == 16 ? ub_vec_zip_low64(k[0][p], k[1][p]) : k[0][p], pk);
        k[1][p] = swap_words(key_bytes == 16 ? k[0][p] : k[1][p]);
    }
    feed_forward(depth, k, ub_vec_load_lane(ub_ublock_nibble_tables.round_constants[round]));
    UB_UNROLL
    for (int p = 0; p < depth; p++) {
        const ub_vec k0 = k[0][p], k1 = k[1][p];
        k[0][p] = k[2][p];
        k[1][p] = k[3][p];
        k[2][p] = k1;
        k[3][p] = k0;
    }
}

/* Plane p of one half of the round key. */
UB_INLINE ub_vec key_half(size_t block_bytes, size_t key_bytes, ub_vec k[4][4], int half, int p) {
    if (block_bytes < key_bytes)
        return k[half][p];
    const ub_vec first = k[2 * half][p], second = k[2 * half + 1][p], odd = -(lane_numbers() & 1);
    if (block_bytes == 16)
        return ub_vec_zip_low64(first, second);
    return (first & ~odd) | (second & odd);
}

UB_INLINE ub_vec *key_place(int depth, void *round_keys, size_t round, int half, int p) {
    return depth == 1 ? &((struct nibble_keys *)round_keys)->halves[round][half]
                      : &((struct plane_keys *)round_keys)->planes[round][half][p];
}

/* Fills a struct nibble_keys or a struct plane_keys, according to `depth`. The key comes as one or
 * two unskewed blocks of uBlock-128, in k[0] and k[1] and then in k[2] and k[3]. */
UB_INLINE void expand_keys(size_t block_bytes, size_t key_bytes, int depth, void *round_keys,
                           ub_vec k[4][4]) {
    UB_UNROLL
    for (int p = 0; p < depth; p++) {
        if (key_bytes == 16) {
            k[2][p] = k[1][p];
            k[3][p] = swap_words(k[1][p]);
            k[1][p] = swap_words(k[0][p]);
        }
    }
    for (size_t round = 0;; round++) {
        UB_UNROLL
        for (int p = 0; p < depth; p++) {
            ub_vec a = key_half(block_bytes, key_bytes, k, A, p);
            ub_vec b = key_half(block_bytes, key_bytes, k, B, p);
            if (depth == 1)
                b = rotate(b, B_SKEW);
            else if (round > 0)
                fold_key(block_bytes, &a, &b, offset_plane(p));
            *key_place(depth, round_keys, round, A, p) = a;
            *key_place(depth, round_keys, round, B, p) = b;
        }
        if (round == ublock_rounds(key_bytes))
            break;
        update_key(block_bytes, key_bytes, depth, k, round);
    }
}

/* Each lane of pieces[i] has 16 bytes of a key, from byte 16 i on. */
UB_INLINE void load_nibble_key(size_t key_bytes, ub_vec k[4][4], const ub_vec pieces[2]) {
    UB_UNROLL
    for (size_t i = 0; i < key_bytes / 16; i++) {
        ub_vec quarters[2];
        split_nibbles(16, quarters, pieces[i]);
        k[2 * i][0] = quarters[0];
        k[2 * i + 1][0] = quarters[1];
    }
}

UB_INLINE void expand_nibble_keys(size_t block_bytes, size_t key_bytes, struct nibble_keys *keys,
                                  const ub_vec pieces[2]) {
    ub_vec k[4][4];
    load_nibble_key(key_bytes, k, pieces);
    expand_keys(block_bytes, key_bytes, 1, keys, k);
}

#endif
