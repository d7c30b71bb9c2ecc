/* Rounds on bit planes: x[half][p] holds bit p of every nibble, eight blocks to a byte, so eight
 * vectors hold as many bytes of blocks as they have. The round keys are laid out like the state,
 * and all but the first are folded (see fold_key). */
#ifndef UB_UBLOCK_PLANES_H
#define UB_UBLOCK_PLANES_H

#include "kernels/kernel.h"
#include "kernels/ublock/gates.h"
#include "kernels/ublock/layout.h"

enum { PLANES_BYTES = 8 * UB_VEC_BYTES };

/* Plane p of a vector of nibbles, as if eight blocks held each of them. */
UB_INLINE ub_vec spread_plane(ub_vec nibbles, int p) {
    const ub_u8v bit = (ub_u8v)ub_vec_splat32(0x01010101u << p);
    return (ub_vec)(((ub_u8v)nibbles & bit) == bit);
}

/* Moves a round key back through PL and PR and the last step of the linear layer, where it rides
 * on XORs that are there anyway. It takes the S-box's offset along. */
UB_INLINE void fold_key(size_t block_bytes, ub_vec *a, ub_vec *b, ub_vec offset) {
    *b = unpermute(block_bytes, B, *b);
    *a = unpermute(block_bytes, A, *a) ^ *b;
    *b ^= offset;
}

/* Exchanges the number of a vector with the number of a bit within a nibble. */
UB_INLINE void transpose_planes(ub_vec x[4]) {
    ub_vec_swap_bits(&x[0], &x[1], 1, 0x55555555);
    ub_vec_swap_bits(&x[2], &x[3], 1, 0x55555555);
    ub_vec_swap_bits(&x[0], &x[2], 2, 0x33333333);
    ub_vec_swap_bits(&x[1], &x[3], 2, 0x33333333);
}

UB_INLINE void load_planes(size_t block_bytes, ub_vec x[2][4], const uint8_t *in) {
    UB_UNROLL
    for (int i = 0; i < 4; i++, in += 2 * sizeof(ub_vec)) {
        ub_vec low = pair_halves(block_bytes, ub_vec_load(in));
        ub_vec high = pair_halves(block_bytes, ub_vec_load(in + sizeof(ub_vec)));
        ub_vec_swap_bits(&low, &high, 4, 0x0f0f0f0f);
        zip_nibbles(block_bytes, &x[A][i], &x[B][i], high, low);
    }
    transpose_planes(x[A]);
    transpose_planes(x[B]);
}

UB_INLINE void store_planes(size_t block_bytes, uint8_t *out, ub_vec x[2][4]) {
    static const uint8_t unzip[16] = {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15};
    transpose_planes(x[A]);
    transpose_planes(x[B]);
    UB_UNROLL
    for (int i = 0; i < 4; i++, out += 2 * sizeof(ub_vec)) {
        const ub_vec a =
            ub_vec_shuffle(leave_layout(block_bytes, x[A][i]), ub_vec_load_lane(unzip));
        const ub_vec b =
            ub_vec_shuffle(leave_layout(block_bytes, x[B][i]), ub_vec_load_lane(unzip));
        ub_vec high = ub_vec_zip_low64(a, b), low = ub_vec_zip_high64(a, b);
        ub_vec_swap_bits(&low, &high, 4, 0x0f0f0f0f);
        ub_vec_store(out, pair_halves(block_bytes, low));
        ub_vec_store(out + sizeof(ub_vec), pair_halves(block_bytes, high));
    }
}

/* One of the linear layer's eight steps, on all planes so that their latencies overlap. `key` is
 * the index of the round's first key. Only the first and last step differ from their inverse. */
UB_INLINE void linear_step(size_t block_bytes, enum ub_direction direction, int step,
                           ub_vec x[2][4], struct round_keys keys, size_t key) {
    UB_UNROLL
    for (size_t p = 0; p < 4; p++) {
        ub_vec *a = &x[A][p], *b = &x[B][p];
        if (step == 0)
            *b ^= *a;
        else if (step == 1)
            *a ^= rotate(block_bytes, *b, 1);
        else if (step == 2)
            *b ^= rotate(block_bytes, *a, 2);
        else if (step == 3)
            *a ^= rotate(block_bytes, *b, 2);
        else if (step == 4)
            *b = ub_vec_xor3(*b, round_key(keys, key + 4 + p), rotate(block_bytes, *a, 5));
        else if (step == 5)
            *a = ub_vec_xor3(*a, round_key(keys, key + p), *b);
        else if (direction == UB_ENCRYPT)
            *a = permute(block_bytes, A, *a), *b = permute(block_bytes, B, *b);
        else
            *a = unpermute(block_bytes, A, *a), *b = unpermute(block_bytes, B, *b);
    }
}

UB_INLINE void add_first_key(ub_vec x[2][4], struct round_keys keys) {
    UB_UNROLL
    for (size_t i = 0; i < 8; i++)
        x[i / 4][i % 4] ^= round_key(keys, i);
}

/* The whole cipher on PLANES_BYTES of blocks. */
UB_INLINE void crypt_planes(size_t block_bytes, enum ub_direction direction, struct round_keys keys,
                            uint8_t *out, const uint8_t *in) {
    ub_vec x[2][4];
    load_planes(block_bytes, x, in);
    if (direction == UB_ENCRYPT) {
        add_first_key(x, keys);
        for (size_t round = 1; round <= keys.rounds; round++) {
            sbox_gates(x[A], false);
            sbox_gates(x[B], false);
            UB_UNROLL
            for (int step = 0; step < 7; step++)
                linear_step(block_bytes, direction, step, x, keys, 8 * round);
        }
    } else {
        for (size_t round = keys.rounds; round > 0; round--) {
            UB_UNROLL
            for (int step = 6; step >= 0; step--)
                linear_step(block_bytes, direction, step, x, keys, 8 * round);
            sbox_gates(x[A], true);
            sbox_gates(x[B], true);
        }
        add_first_key(x, keys);
    }
    store_planes(block_bytes, out, x);
}

#endif
