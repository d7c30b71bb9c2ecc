/* Encryption with uBlock-256 on a nibble to a byte, as in nibbles.h, but for throughput. A half
 * block is split between two vectors, one of its high nibbles and one of its low nibbles, and so
 * stays within one lane of each. No shuffle then crosses lanes, and a rotation by one nibble is
 * half free. B is skewed here too. x[2 i + half] and keys[2 i + half] belong to pair i. */
#ifndef UB_UBLOCK_SPLIT_H
#define UB_UBLOCK_SPLIT_H

#include "kernels/ublock/expand.h"

enum { HIGH_NIBBLES, LOW_NIBBLES };

/* Rotates big-endian words to the left. */
UB_INLINE ub_vec rotate_word_bytes(ub_vec x, unsigned bytes) {
    const ub_vec order = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c,
                          0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c};
    if (UBLOCK_AVX512 || bytes == 0)
        return ub_vec_rotl32(x, 32 - 8 * bytes);
    return ub_vec_shuffle(x, ub_vec_rotl32(order, 32 - 8 * bytes));
}

UB_INLINE ub_vec skew(int half, ub_vec x) {
    return rotate_word_bytes(x, half == B ? B_SKEW / 2 : 0);
}

UB_INLINE void to_split(int half, ub_vec x[2], ub_vec bytes) {
    x[HIGH_NIBBLES] = skew(half, bytes) >> 4 & 0x0f0f0f0f;
    x[LOW_NIBBLES] = skew(half, bytes) & 0x0f0f0f0f;
}

UB_INLINE ub_vec from_split(int half, const ub_vec x[2]) {
    return rotate_word_bytes(x[HIGH_NIBBLES] << 4 | x[LOW_NIBBLES], half == B ? 4 - B_SKEW / 2 : 0);
}

/* The high or low nibbles of a rotation. */
UB_INLINE ub_vec rotate_split(const ub_vec x[2], unsigned nibbles, unsigned low) {
    return rotate_word_bytes(x[(nibbles + low) % 2], (nibbles + low) / 2);
}

/* Likewise, of a rotation and then PL, or PR and the skew. */
UB_INLINE ub_vec permute_split(int half, const ub_vec x[2], unsigned nibbles, unsigned low) {
    const ub_vec from = skew(half, ub_vec_load_lane(ublock_permutation(32, half)));
    const ub_vec rotated = from + (nibbles + low) / 2 * 0x01010101;
    return ub_vec_shuffle(x[(nibbles + low) % 2], (from & 0x0c0c0c0c) | (rotated & 0x03030303));
}

/* The terms of the linear layer in nibbles.h. */
struct split_mixing {
    ub_vec a[2], b[2], u[2], v[2];
};

UB_INLINE struct split_mixing start_split_round(ub_vec x[2][2]) {
    struct split_mixing m;
    ub_vec sum[2];
    UB_UNROLL
    for (unsigned low = 0; low < 2; low++) {
        m.a[low] = look_up(ub_ublock_nibble_tables.sbox, x[A][low]);
        m.b[low] = look_up(ub_ublock_nibble_tables.sbox, x[B][low]);
        sum[low] = ub_vec_pin(m.a[low] ^ m.b[low]);
    }
    UB_UNROLL
    for (unsigned low = 0; low < 2; low++) {
        const ub_vec first = rotate_split(sum, 1, low), second = rotate_split(sum, 2, low);
        m.u[low] = ub_vec_pin(xor3(first, second, m.a[low]));
        m.v[low] = ub_vec_pin(xor3(first, second, m.b[low]));
    }
    return m;
}

UB_INLINE void finish_split_round(ub_vec x[2][2], struct split_mixing m, const ub_vec key_a[2],
                                  const ub_vec key_b[2]) {
    UB_UNROLL
    for (unsigned low = 0; low < 2; low++) {
        const ub_vec early_a = ub_vec_pin(permute_split(A, m.b, 1, low) ^ key_a[low]);
        const ub_vec early_b = ub_vec_pin(permute_split(B, m.a, 3, low) ^ key_b[low]);
        x[A][low] =
            xor_in_turn(early_a, permute_split(A, m.u, 2, low), permute_split(A, m.v, 5, low));
        x[B][low] =
            xor_in_turn(early_b, permute_split(B, m.u, 7, low), permute_split(B, m.v, 4, low));
    }
}

UB_INLINE void encrypt_split(const struct nibble_keys *keys, ub_vec x[][2], size_t pairs) {
    UB_UNROLL
    for (size_t i = 0; i < 4 * pairs; i++)
        x[i / 2][i % 2] ^= keys[i / 2].halves[0][i % 2];
    for (size_t round = 1; round <= UBLOCK_MAX_ROUNDS; round++) {
        UB_UNROLL
        for (size_t i = 0; i < 2 * pairs; i += 2)
            finish_split_round(x + i, start_split_round(x + i), keys[i + A].halves[round],
                               keys[i + B].halves[round]);
    }
}

/* Plane p of one half of a round key, without the skew. k is as in expand.h, a key to a lane. */
UB_INLINE void split_key_half(ub_vec key[2], ub_vec k[4][4], int half, int p) {
    const ub_vec first = unzip_bytes(k[2 * half][p]), second = unzip_bytes(k[2 * half + 1][p]);
    key[HIGH_NIBBLES] = ub_vec_zip_low64(first, second);
    key[LOW_NIBBLES] = ub_vec_zip_high64(first, second);
}

/* For one pair. Each lane of pieces[i] has 16 bytes of a key, from byte 16 i on. */
UB_INLINE void expand_split_keys(struct nibble_keys keys[2], const ub_vec pieces[2]) {
    ub_vec k[4][4];
    load_nibble_key(32, k, pieces);
    for (size_t round = 0;; round++) {
        UB_UNROLL
        for (int half = A; half <= B; half++) {
            ub_vec key[2];
            split_key_half(key, k, half, 0);
            keys[half].halves[round][HIGH_NIBBLES] = skew(half, key[HIGH_NIBBLES]);
            keys[half].halves[round][LOW_NIBBLES] = skew(half, key[LOW_NIBBLES]);
        }
        if (round == UBLOCK_MAX_ROUNDS)
            return;
        update_key(32, 32, 1, k, round);
    }
}

#endif
