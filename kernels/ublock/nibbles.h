/* Rounds on one nibble to a byte, where the S-box is a shuffle too. These serve the few blocks
 * whose speed is a matter of latency. The round keys are A and B for each round in turn. */
#ifndef UB_UBLOCK_NIBBLES_H
#define UB_UBLOCK_NIBBLES_H

#include "kernels/kernel.h"
#include "kernels/ublock/layout.h"

UB_INLINE void split_nibbles(size_t block_bytes, ub_vec x[2], ub_vec blocks) {
    blocks = pair_halves(block_bytes, blocks);
    zip_nibbles(block_bytes, &x[A], &x[B], blocks >> 4 & 0x0f0f0f0f, blocks & 0x0f0f0f0f);
}

UB_INLINE ub_vec join_nibbles(size_t block_bytes, const ub_vec x[2]) {
    const ub_native weights = (ub_native)ub_vec_splat32(0x01100110);
    const ub_native a = UB_MM(maddubs_epi16)((ub_native)leave_layout(block_bytes, x[A]), weights);
    const ub_native b = UB_MM(maddubs_epi16)((ub_native)leave_layout(block_bytes, x[B]), weights);
    return pair_halves(block_bytes, (ub_vec)UB_MM(packus_epi16)(a, b));
}

UB_INLINE ub_vec look_up(const uint8_t table[16], ub_vec nibbles) {
    return ub_vec_shuffle(ub_vec_load_lane(table), nibbles);
}

/* The specification's linear layer is four rotations deep. With r for rot(., 4) and C = A + B,
 * the same map takes two:
 *
 *     U = C + r^3 A + r C                A' = r^5 U + (r + r^2) V
 *     V = B + r^3 A + (r + r^6) C        B' = r^6 U + r^2 V
 *
 * Its inverse is itself with the halves exchanged. */
UB_INLINE void start_mix(size_t block_bytes, ub_vec *u, ub_vec *v, ub_vec a, ub_vec b) {
    const ub_vec c = a ^ b, early = rotate(block_bytes, a, 3);
    const ub_vec c1 = rotate(block_bytes, c, 1), c6 = rotate(block_bytes, c, 6);
    if (UBLOCK_VBMI) {
        *u = settled(xor3(c, early, c1));
        *v = settled(xor3(settled(b ^ early), c1, c6));
    } else {
        const ub_vec shared = settled(early ^ c1);
        *u = shared ^ c;
        *v = shared ^ settled(b ^ c6);
    }
}

UB_INLINE ub_vec finish_half(size_t block_bytes, int half, ub_vec p, ub_vec q, ub_vec key) {
    if (is_crossed(block_bytes))
        return finish_permute(block_bytes, half, p ^ q) ^ key;
    return UBLOCK_VBMI ? xor3(key, p, q) : settled(p ^ key) ^ q;
}

UB_INLINE void encrypt_round(size_t block_bytes, ub_vec x[2], ub_vec key_a, ub_vec key_b) {
    const uint8_t *sbox = ub_ublock_nibble_tables.sbox;
    ub_vec u, v;
    start_mix(block_bytes, &u, &v, look_up(sbox, x[A]), look_up(sbox, x[B]));
    const ub_vec from_v = start_permute(block_bytes, A, v, 1) ^ start_permute(block_bytes, A, v, 2);
    x[A] = finish_half(block_bytes, A, start_permute(block_bytes, A, u, 5), from_v, key_a);
    const ub_vec from_u = start_permute(block_bytes, B, u, 6);
    x[B] = finish_half(block_bytes, B, from_u, start_permute(block_bytes, B, v, 2), key_b);
}

UB_INLINE void decrypt_round(size_t block_bytes, ub_vec x[2], ub_vec key_a, ub_vec key_b) {
    const uint8_t *sbox = ub_ublock_nibble_tables.inverse_sbox;
    ub_vec u, v;
    start_mix(block_bytes, &u, &v, unpermute(block_bytes, B, x[B]),
              unpermute(block_bytes, A, x[A]));
    const ub_vec v2 = rotate(block_bytes, v, 2);
    x[B] = look_up(sbox, rotate(block_bytes, u, 5) ^ rotate(block_bytes, v, 1) ^ v2) ^ key_b;
    x[A] = look_up(sbox, rotate(block_bytes, u, 6) ^ v2) ^ key_a;
}

/* The whole cipher on `count` interleaved vectors of blocks. Where keys are not shared, those of
 * each vector follow UBLOCK_NIBBLE_KEYS after those of the one before. */
enum { UBLOCK_NIBBLE_KEYS = 2 * (UBLOCK_MAX_ROUNDS + 1) };

UB_INLINE void crypt_nibbles(size_t block_bytes, enum ub_direction direction,
                             struct round_keys keys, ub_vec x[][2], size_t count) {
    const size_t stride = keys.shared ? 0 : UBLOCK_NIBBLE_KEYS;
    const size_t last = direction == UB_ENCRYPT ? 2 * keys.rounds : 0;
    size_t at = 2 * keys.rounds - last;
    UB_UNROLL
    for (size_t i = 0; i < count; i++) {
        x[i][A] ^= round_key(keys, i * stride + at + A);
        x[i][B] ^= round_key(keys, i * stride + at + B);
    }
    do {
        at = direction == UB_ENCRYPT ? at + 2 : at - 2;
        UB_UNROLL
        for (size_t i = 0; i < count; i++) {
            const ub_vec key_a = round_key(keys, i * stride + at + A);
            const ub_vec key_b = round_key(keys, i * stride + at + B);
            if (direction == UB_ENCRYPT)
                encrypt_round(block_bytes, x[i], key_a, key_b);
            else
                decrypt_round(block_bytes, x[i], key_a, key_b);
        }
    } while (at != last);
}

#endif
