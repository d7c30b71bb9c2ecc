/* Rounds on one nibble to a byte, where the S-box is a shuffle too. These serve the few blocks
 * whose speed is a matter of latency. */
#ifndef UB_UBLOCK_NIBBLES_H
#define UB_UBLOCK_NIBBLES_H

#include "kernels/kernel.h"
#include "kernels/ublock/layout.h"

/* Between rounds, and in round keys, B is held as rot(B, 8), which shortens the linear layer. */
enum { B_SKEW = 2 }; /* in nibbles */

/* The most vectors of blocks that are interleaved. */
enum { MAX_NIBBLE_VECTORS = 4 };

/* Without the skew. */
UB_INLINE void split_nibbles(size_t block_bytes, ub_vec x[2], ub_vec blocks) {
    blocks = pair_halves(block_bytes, blocks);
    const ub_vec high = blocks >> 4 & 0x0f0f0f0f, low = blocks & 0x0f0f0f0f;
    x[A] = ub_vec_zip_low8(high, low);
    x[B] = ub_vec_zip_high8(high, low);
}

UB_INLINE void to_nibbles(size_t block_bytes, ub_vec x[2], ub_vec blocks) {
    split_nibbles(block_bytes, x, blocks);
    x[B] = rotate(x[B], B_SKEW);
}

UB_INLINE ub_vec from_nibbles(size_t block_bytes, const ub_vec x[2]) {
    const ub_native weights = (ub_native)ub_vec_splat32(0x01100110);
    const ub_native a = UB_MM(maddubs_epi16)((ub_native)x[A], weights);
    const ub_native b = UB_MM(maddubs_epi16)((ub_native)rotate(x[B], 8 - B_SKEW), weights);
    return pair_halves(block_bytes, (ub_vec)UB_MM(packus_epi16)(a, b));
}

/* A rotation, then PL, or PR and the skew. */
UB_INLINE ub_vec permute_add(size_t block_bytes, int half, ub_vec x, unsigned nibbles,
                             ub_vec addend) {
    return shuffle_half(block_bytes, x, layout(block_bytes)->permute[half][nibbles], addend);
}

UB_INLINE ub_vec permute(size_t block_bytes, int half, ub_vec x, unsigned nibbles) {
    return permute_add(block_bytes, half, x, nibbles, (ub_vec){0});
}

UB_INLINE ub_vec unpermute(size_t block_bytes, int half, ub_vec x, unsigned nibbles) {
    return shuffle_half(block_bytes, x, layout(block_bytes)->unpermute[half][nibbles], (ub_vec){0});
}

UB_INLINE ub_vec look_up(const uint8_t table[16], ub_vec nibbles) {
    return ub_vec_shuffle(ub_vec_load_lane(table), nibbles);
}

/* The specification's linear layer is four rotations deep. With r for rot(., 4), a = A and the
 * skewed b = r^2 B, the same map takes two:
 *
 *     u = a + (r + r^2)(a + b)        A' = r^2 u + r^5 v + r b
 *     v = b + (r + r^2)(a + b)        B' = r^7 u + r^4 v + r^3 a
 *
 * Its inverse is itself with the halves exchanged. */
struct mixing {
    ub_vec a, b, u, v;
};

UB_INLINE struct mixing start_mix(ub_vec a, ub_vec b) {
    const ub_vec sum = ub_vec_pin(a ^ b);
    const ub_vec first = ub_vec_pin(rotate(sum, 1)), second = ub_vec_pin(rotate(sum, 2));
    const ub_vec u = ub_vec_pin(xor_in_turn(a, first, second));
    return (struct mixing){a, b, u, ub_vec_pin(xor_in_turn(b, first, second))};
}

UB_INLINE struct mixing start_round(size_t block_bytes, enum ub_direction direction,
                                    const ub_vec x[2]) {
    const uint8_t *sbox = ub_ublock_nibble_tables.sbox;
    if (direction == UB_ENCRYPT)
        return start_mix(look_up(sbox, x[A]), look_up(sbox, x[B]));
    return start_mix(unpermute(block_bytes, B, x[B], 0), unpermute(block_bytes, A, x[A], B_SKEW));
}

UB_INLINE void finish_encrypt_round(size_t block_bytes, ub_vec x[2], struct mixing m, ub_vec key_a,
                                    ub_vec key_b) {
    if (!shuffles_at_once(block_bytes)) {
        const ub_vec a = xor_in_turn(rotate(m.b, 1), rotate(m.u, 2), rotate(m.v, 5));
        const ub_vec b = xor_in_turn(rotate(m.a, 3), rotate(m.u, 7), rotate(m.v, 4));
        x[A] = permute_add(block_bytes, A, a, 0, key_a);
        x[B] = permute_add(block_bytes, B, b, 0, key_b);
        return;
    }
    const ub_vec early_a = ub_vec_pin(permute_add(block_bytes, A, m.b, 1, key_a));
    const ub_vec early_b = ub_vec_pin(permute_add(block_bytes, B, m.a, 3, key_b));
    const ub_vec u_a = permute(block_bytes, A, m.u, 2), u_b = permute(block_bytes, B, m.u, 7);
    const ub_vec v_a = permute(block_bytes, A, m.v, 5), v_b = permute(block_bytes, B, m.v, 4);
    x[A] = xor_in_turn(early_a, u_a, v_a);
    x[B] = xor_in_turn(early_b, u_b, v_b);
}

UB_INLINE void finish_decrypt_round(ub_vec x[2], struct mixing m, ub_vec key_a, ub_vec key_b) {
    const uint8_t *sbox = ub_ublock_nibble_tables.inverse_sbox;
    const ub_vec a = xor3(rotate(m.a, 3), rotate(m.u, 7), rotate(m.v, 4));
    const ub_vec b =
        xor3(rotate(m.b, 1 + B_SKEW), rotate(m.u, 2 + B_SKEW), rotate(m.v, 5 + B_SKEW));
    x[A] = look_up(sbox, a) ^ key_a;
    x[B] = look_up(sbox, b) ^ key_b;
}

/* A and B of each round key, for one vector of blocks. */
struct nibble_keys {
    ub_vec halves[UBLOCK_MAX_ROUNDS + 1][2];
};

/* The whole cipher on `count` vectors of blocks. Vector i has the keys keys[i * key_step]. */
UB_INLINE void crypt_nibbles(size_t block_bytes, enum ub_direction direction, size_t rounds,
                             const struct nibble_keys *keys, size_t key_step, ub_vec x[][2],
                             size_t count) {
    const size_t last = direction == UB_ENCRYPT ? rounds : 0;
    size_t round = rounds - last;
    UB_UNROLL
    for (size_t i = 0; i < 2 * count; i++)
        x[i / 2][i % 2] ^= keys[i / 2 * key_step].halves[round][i % 2];
    do {
        round = direction == UB_ENCRYPT ? round + 1 : round - 1;
        struct mixing m[MAX_NIBBLE_VECTORS];
        UB_UNROLL
        for (size_t i = 0; i < count; i++)
            m[i] = start_round(block_bytes, direction, x[i]);
        UB_UNROLL
        for (size_t i = 0; i < count; i++) {
            const ub_vec *key = keys[i * key_step].halves[round];
            if (direction == UB_ENCRYPT)
                finish_encrypt_round(block_bytes, x[i], m[i], key[A], key[B]);
            else
                finish_decrypt_round(x[i], m[i], key[A], key[B]);
        }
    } while (round != last);
}

#endif
