/* The bulk kernel at full width, and its round keys. */
#include "kernels/ublock/deep.h"
#include "kernels/ublock/nibbles.h"

/* Keys are prepared as plain bytes, a half in every lane. */

UB_INLINE ub_vec rotate_bytes(const struct ublock_frame *f, ub_vec x, int bytes) {
    return shuffle(x, f->rotate[bytes - 1]);
}

UB_INLINE ub_vec rotate_nibble(const struct ublock_frame *f, ub_vec x) {
    return (x << 4 & 0xf0f0f0f0) | (rotate_bytes(f, x, 1) >> 4 & 0x0f0f0f0f);
}

UB_INLINE void mix_key(const struct ublock_frame *f, ub_vec *a, ub_vec *b) {
    *b ^= *a;
    *a ^= rotate_nibble(f, *b);
    *b ^= rotate_bytes(f, *a, 1);
    *a ^= rotate_bytes(f, *b, 1);
    *b ^= rotate_bytes(f, rotate_nibble(f, *a), 2);
    *a ^= *b;
}

UB_INLINE void load_key(size_t block_bytes, ub_vec key[2], const struct ublock_schedule *schedule,
                        size_t round) {
    key[A] = load32(schedule->nibbles[round][A]);
    key[B] = load32(schedule->nibbles[round][B]);
    key[A] = key[B] = from_nibbles(block_bytes, key);
    transpose_halves(block_bytes, &key[A], &key[B]);
}

/* Writes the four planes of the low nibbles. */
UB_INLINE void store_key_slices(uint8_t slices[4][16], ub_vec bytes) {
    const ub_vec bit_of_lane = ub_vec_splat32(0x01010101) << lane_numbers();
    UB_UNROLL
    for (unsigned p = 0; p < 4; p += UB_VEC_LANES)
        ub_vec_store((uint8_t *)slices + 16 * (size_t)p, spread_bit(bytes, bit_of_lane << p));
}

/* Solves for what `mix` must add at its four places so that its results gain a and b. */
UB_INLINE void store_folded_key(uint8_t key[4][4][16], const struct ublock_frame *f, ub_vec a,
                                ub_vec b) {
    const ub_vec bh2 = rotate_bytes(f, (a ^ b) >> 4, 3);
    const ub_vec al1 = rotate_bytes(f, b ^ bh2, 3);
    const ub_vec al2 = al1 ^ rotate_bytes(f, al1, 2);
    store_key_slices(key[KEY_AL1], al1);
    store_key_slices(key[KEY_BH2], bh2);
    store_key_slices(key[KEY_BH3], b >> 4 ^ bh2 ^ al2);
    store_key_slices(key[KEY_AL3], a ^ b ^ al2);
}

/* All keys but the first move to the output of `mix`: back through PL and PR, and for decryption
 * on through the inverse linear layer. They take the S-box's offset along. */
UB_INLINE void prepare(size_t block_bytes, enum ub_direction direction,
                       struct ublock_schedule *schedule) {
    if (schedule->has_deep[direction])
        return;
    schedule->has_deep[direction] = true;
    const size_t rounds = schedule->rounds;
    const uint32_t offset = UBLOCK_SBOX_OFFSET * 0x11111111;
    ub_vec key[2];
    load_key(block_bytes, key, schedule, 0);
    UB_UNROLL
    for (int i = 0; i < 4; i++)
        store_key_slices(schedule->deep[direction][0][i], key[i / 2] >> i % 2 * HIGH);
    for (size_t round = 1; round <= rounds; round++) {
        const struct ublock_frame *f = frame(block_bytes, round - 1);
        const uint8_t *enter = frame(block_bytes, round)->enter;
        load_key(block_bytes, key, schedule, round);
        ub_vec a = shuffle(key[A] ^ offset, enter);
        ub_vec b = shuffle(shuffle(key[B] ^ offset, enter), f->retreat);
        if (direction == UB_ENCRYPT) {
            store_folded_key(schedule->deep[direction][round], f, a, b);
        } else {
            mix_key(f, &b, &a);
            store_folded_key(schedule->deep[direction][round], f, b, a);
        }
    }
}

#define DEFINE_PREPARE(bits)                                                                       \
    void UBLOCK_NAME(bits, prepare_encrypt)(void *schedule) {                                      \
        prepare((bits) / 8, UB_ENCRYPT, schedule);                                                 \
    }                                                                                              \
    void UBLOCK_NAME(bits, prepare_decrypt)(void *schedule) {                                      \
        prepare((bits) / 8, UB_DECRYPT, schedule);                                                 \
    }

DEFINE_PREPARE(128)
DEFINE_PREPARE(256)
UBLOCK_DEFINE_CRYPT(128, deep, crypt_batches)
UBLOCK_DEFINE_CRYPT(256, deep, crypt_batches)
