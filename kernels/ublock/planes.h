/* Rounds on bit planes, for blocks that each have their own key: x[half][p] holds bit p of every
 * nibble, eight blocks to a byte. The round keys are laid out like the state, and all but the
 * first are folded (see fold_key). */
#ifndef UB_UBLOCK_PLANES_H
#define UB_UBLOCK_PLANES_H

#include "kernels/kernel.h"
#include "kernels/ublock/gates.h"
#include "kernels/ublock/layout.h"

enum { PLANES_BYTES = 8 * UB_VEC_BYTES };

struct plane_keys {
    ub_vec planes[UBLOCK_MAX_ROUNDS + 1][2][4];
};

/* PL or PR, or their inverse. */
UB_INLINE ub_vec permute_plane(size_t block_bytes, enum ub_direction direction, int half,
                               ub_vec x) {
    return shuffle_half(block_bytes, x, layout(block_bytes)->plain[direction][half], (ub_vec){0});
}

/* Moves a round key back through PL and PR and the last step of the linear layer, where it rides
 * on XORs that are there anyway. It takes the S-box's offset along. */
UB_INLINE void fold_key(size_t block_bytes, ub_vec *a, ub_vec *b, ub_vec offset) {
    *b = permute_plane(block_bytes, UB_DECRYPT, B, *b);
    *a = permute_plane(block_bytes, UB_DECRYPT, A, *a) ^ *b;
    *b ^= offset;
}

UB_INLINE void load_planes(size_t block_bytes, ub_vec x[2][4], const uint8_t *in) {
    UB_UNROLL
    for (int i = 0; i < 4; i++, in += 2 * sizeof(ub_vec)) {
        ub_vec low = pair_halves(block_bytes, ub_vec_load(in));
        ub_vec high = pair_halves(block_bytes, ub_vec_load(in + sizeof(ub_vec)));
        ub_vec_swap_bits(&low, &high, 4, 0x0f0f0f0f);
        x[A][i] = ub_vec_zip_low8(high, low);
        x[B][i] = ub_vec_zip_high8(high, low);
    }
    transpose_planes(x[A]);
    transpose_planes(x[B]);
}

UB_INLINE void store_planes(size_t block_bytes, uint8_t *out, ub_vec x[2][4]) {
    transpose_planes(x[A]);
    transpose_planes(x[B]);
    UB_UNROLL
    for (int i = 0; i < 4; i++, out += 2 * sizeof(ub_vec)) {
        const ub_vec a = unzip_bytes(x[A][i]), b = unzip_bytes(x[B][i]);
        ub_vec high = ub_vec_zip_low64(a, b), low = ub_vec_zip_high64(a, b);
        ub_vec_swap_bits(&low, &high, 4, 0x0f0f0f0f);
        ub_vec_store(out, pair_halves(block_bytes, low));
        ub_vec_store(out + sizeof(ub_vec), pair_halves(block_bytes, high));
    }
}

UB_INLINE void add_rotated(ub_vec to[4], const ub_vec from[4], unsigned nibbles,
                           const ub_vec *key) {
    UB_UNROLL
    for (int p = 0; p < 4; p++) {
        const ub_vec term = nibbles > 0 ? rotate(from[p], nibbles) : from[p];
        to[p] = key ? xor3(to[p], key[p], term) : to[p] ^ term;
    }
}

UB_INLINE void encrypt_planes_round(size_t block_bytes, ub_vec x[2][4], const ub_vec key[2][4]) {
    sbox_gates(x[A], false);
    sbox_gates(x[B], false);
    add_rotated(x[B], x[A], 0, NULL);
    add_rotated(x[A], x[B], 1, NULL);
    add_rotated(x[B], x[A], 2, NULL);
    add_rotated(x[A], x[B], 2, NULL);
    add_rotated(x[B], x[A], 5, key[B]);
    add_rotated(x[A], x[B], 0, key[A]);
    UB_UNROLL
    for (int i = 0; i < 8; i++)
        x[i % 2][i / 2] = permute_plane(block_bytes, UB_ENCRYPT, i % 2, x[i % 2][i / 2]);
}

UB_INLINE void decrypt_planes_round(size_t block_bytes, ub_vec x[2][4], const ub_vec key[2][4]) {
    UB_UNROLL
    for (int i = 0; i < 8; i++)
        x[i % 2][i / 2] = permute_plane(block_bytes, UB_DECRYPT, i % 2, x[i % 2][i / 2]);
    add_rotated(x[A], x[B], 0, key[A]);
    add_rotated(x[B], x[A], 5, key[B]);
    add_rotated(x[A], x[B], 2, NULL);
    add_rotated(x[B], x[A], 2, NULL);
    add_rotated(x[A], x[B], 1, NULL);
    add_rotated(x[B], x[A], 0, NULL);
    sbox_gates(x[A], true);
    sbox_gates(x[B], true);
}

UB_INLINE void add_first_plane_key(ub_vec x[2][4], const struct plane_keys *keys) {
    add_rotated(x[A], keys->planes[0][A], 0, NULL);
    add_rotated(x[B], keys->planes[0][B], 0, NULL);
}

/* The whole cipher on PLANES_BYTES of blocks. */
UB_INLINE void crypt_planes(size_t block_bytes, enum ub_direction direction, size_t rounds,
                            const struct plane_keys *keys, uint8_t *blocks) {
    ub_vec x[2][4];
    load_planes(block_bytes, x, blocks);
    if (direction == UB_ENCRYPT) {
        add_first_plane_key(x, keys);
        for (size_t round = 1; round <= rounds; round++)
            encrypt_planes_round(block_bytes, x, keys->planes[round]);
    } else {
        for (size_t round = rounds; round > 0; round--)
            decrypt_planes_round(block_bytes, x, keys->planes[round]);
        add_first_plane_key(x, keys);
    }
    store_planes(block_bytes, blocks, x);
}

#endif
