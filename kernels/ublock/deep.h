/* The bulk kernel: 16 vectors of bit slices, which on AVX-512 never leave the registers.
 *
 * x[half][bit] holds one bit of every byte of a half block, eight blocks to a byte, so bits 4 to 7
 * are the planes of the high nibbles and bits 0 to 3 those of the low ones. A lane has 16 byte
 * positions: one half of uBlock-256 or two of uBlock-128. A rotation by one nibble is then half
 * free, since it only renames low nibbles as high ones.
 *
 * PL is never applied. Its bytes stay where they are and each round has its own "frame": shuffles
 * that rotate words in the order that their bytes then have, and one that moves B to keep up with
 * A. The technique is known as fixslicing. */
#ifndef UB_UBLOCK_DEEP_H
#define UB_UBLOCK_DEEP_H

#include "kernels/ublock/gates.h"
#include "kernels/ublock/kernels.h"
#include "kernels/ublock/tables.h"

enum { LOW = 0, HIGH = 4 };

/* The four places in `mix` where part of a round key is added. */
enum { KEY_AL1, KEY_BH2, KEY_BH3, KEY_AL3 };

/* Frames repeat, since PL is one cycle through all the bytes of a half. */
UB_INLINE const struct ublock_frame *frame(size_t block_bytes, size_t round) {
    return block_bytes == 16 ? &ub_ublock_frames128[round % 8] : &ub_ublock_frames256[round % 16];
}

UB_INLINE ub_vec shuffle(ub_vec x, const uint8_t *indices) {
    return ub_vec_shuffle(x, ub_vec_load(indices));
}

UB_INLINE ub_vec key_slice(size_t block_bytes, const uint8_t slice[16]) {
    return block_bytes == 16 ? ub_vec_splat64(ub_load_le64(slice)) : ub_vec_load_lane(slice);
}

/* The linear layer treats all planes alike. It takes as many in step as the registers allow, to
 * hide its latencies. */
enum { GROUP = UBLOCK_AVX512 ? 4 : 2 };

typedef struct {
    ub_vec plane[GROUP];
} group;

UB_INLINE group get(const ub_vec *planes) {
    group x;
    UB_UNROLL
    for (int p = 0; p < GROUP; p++)
        x.plane[p] = planes[p];
    return x;
}

UB_INLINE void put(ub_vec *planes, group x) {
    UB_UNROLL
    for (int p = 0; p < GROUP; p++)
        planes[p] = x.plane[p];
}

UB_INLINE group sum(group x, group y) {
    UB_UNROLL
    for (int p = 0; p < GROUP; p++)
        x.plane[p] = ub_vec_pin(x.plane[p] ^ y.plane[p]);
    return x;
}

UB_INLINE group sum3(group x, group y, group z) {
    UB_UNROLL
    for (int p = 0; p < GROUP; p++)
        x.plane[p] = ub_vec_pin(xor3(x.plane[p], y.plane[p], z.plane[p]));
    return x;
}

UB_INLINE group keyed_sum(size_t block_bytes, group x, group y, const uint8_t slices[][16]) {
    group key;
    UB_UNROLL
    for (int p = 0; p < GROUP; p++)
        key.plane[p] = key_slice(block_bytes, slices[p]);
    return sum3(x, key, y);
}

UB_INLINE group rotated(const struct ublock_frame *f, group x, int bytes) {
    UB_UNROLL
    for (int p = 0; p < GROUP; p++)
        x.plane[p] = ub_vec_pin(shuffle(x.plane[p], f->rotate[bytes - 1]));
    return x;
}

/* The linear layer and a round key, from plane p on. The digits count the specification's updates
 * of each half. bl1 and ah2 are never formed: their terms go straight into three-way XORs. */
UB_INLINE void mix_group(size_t block_bytes, ub_vec a[8], ub_vec b[8], int p,
                         const struct ublock_frame *f, const uint8_t key[4][4][16]) {
    const group ah = get(a + HIGH + p), al = get(a + LOW + p);
    const group bh = get(b + HIGH + p), bl = get(b + LOW + p);
    const group ah1 = sum3(ah, al, bl);
    const group bh1 = sum(bh, ah);
    const group al1 = keyed_sum(block_bytes, rotated(f, bh1, 1), al, &key[KEY_AL1][p]);
    const group bl2 = sum3(bl, al, rotated(f, al1, 1));
    const group ah1_rotated = rotated(f, ah1, 1), bl2_rotated = rotated(f, bl2, 1);
    const group bh2 = keyed_sum(block_bytes, bh1, ah1_rotated, &key[KEY_BH2][p]);
    const group bl3 = sum3(rotated(f, ah1, 3), bl2, bh2);
    const group al2 = sum(al1, bl2_rotated);
    const group bh3 = keyed_sum(block_bytes, bh2, rotated(f, al2, 2), &key[KEY_BH3][p]);
    const group bh2_rotated = rotated(f, bh2, 1);
    const group al3 = keyed_sum(block_bytes, al2, bl3, &key[KEY_AL3][p]);
    const group ah3 = sum3(ah1, bh2_rotated, bh3);
    put(a + HIGH + p, ah3);
    put(a + LOW + p, al3);
    put(b + HIGH + p, bh3);
    put(b + LOW + p, bl3);
}

UB_INLINE void mix(size_t block_bytes, ub_vec a[8], ub_vec b[8], const struct ublock_frame *f,
                   const uint8_t key[4][4][16]) {
    UB_UNROLL
    for (int p = 0; p < 4; p += GROUP)
        mix_group(block_bytes, a, b, p, f, key);
}

UB_INLINE void substitute(ub_vec half[8], bool inverse) {
    sbox_gates(half + LOW, inverse);
    sbox_gates(half + HIGH, inverse);
}

UB_INLINE void move_half(ub_vec half[8], const uint8_t *indices) {
    UB_UNROLL
    for (int i = 0; i < 8; i++)
        half[i] = ub_vec_pin(shuffle(half[i], indices));
}

UB_INLINE void add_first_key(size_t block_bytes, ub_vec x[2][8], const uint8_t key[4][4][16]) {
    UB_UNROLL
    for (int i = 0; i < 16; i++)
        x[i / 8][i % 8] ^= key_slice(block_bytes, key[i / 4][i % 4]);
}

/* Only uBlock-256 ends in a frame other than the first. That one is its own inverse. */
UB_INLINE void switch_last_frame(size_t block_bytes, ub_vec x[2][8]) {
    if (block_bytes == 32) {
        move_half(x[A], frame(32, UBLOCK_MAX_ROUNDS)->enter);
        move_half(x[B], frame(32, UBLOCK_MAX_ROUNDS)->enter);
    }
}

UB_INLINE void encrypt(size_t block_bytes, const struct ublock_schedule *schedule, ub_vec x[2][8]) {
    add_first_key(block_bytes, x, schedule->deep[UB_ENCRYPT][0]);
    size_t round = 0;
    do {
        const struct ublock_frame *f = frame(block_bytes, round++);
        substitute(x[A], false);
        substitute(x[B], false);
        mix(block_bytes, x[A], x[B], f, schedule->deep[UB_ENCRYPT][round]);
        move_half(x[B], f->advance);
    } while (round < schedule->rounds);
    switch_last_frame(block_bytes, x);
}

/* The inverse of the linear layer is itself with the halves exchanged. */
UB_INLINE void decrypt(size_t block_bytes, const struct ublock_schedule *schedule, ub_vec x[2][8]) {
    switch_last_frame(block_bytes, x);
    size_t round = schedule->rounds;
    move_half(x[B], frame(block_bytes, round - 1)->retreat);
    for (;;) { /* B moves before the S-box rather than after, which balances the ports better */
        mix(block_bytes, x[B], x[A], frame(block_bytes, round - 1),
            schedule->deep[UB_DECRYPT][round]);
        if (--round == 0)
            break;
        move_half(x[B], frame(block_bytes, round - 1)->retreat);
        substitute(x[A], true);
        substitute(x[B], true);
    }
    substitute(x[A], true);
    substitute(x[B], true);
    add_first_key(block_bytes, x, schedule->deep[UB_DECRYPT][0]);
}

/* Two vectors of blocks become one of their halves A and one of their halves B, or the reverse. */
UB_INLINE void transpose_halves(size_t block_bytes, ub_vec *a, ub_vec *b) {
    const ub_u64v x = (ub_u64v)*a, y = (ub_u64v)*b;
    if (block_bytes == 16) {
        *a = ub_vec_zip_low64((ub_vec)x, (ub_vec)y);
        *b = ub_vec_zip_high64((ub_vec)x, (ub_vec)y);
        return;
    }
#if UB_AVX512
    *a = (ub_vec)__builtin_shufflevector(x, y, 0, 1, 8, 9, 4, 5, 12, 13);
    *b = (ub_vec)__builtin_shufflevector(x, y, 2, 3, 10, 11, 6, 7, 14, 15);
#else
    *a = (ub_vec)__builtin_shufflevector(x, y, 0, 1, 4, 5);
    *b = (ub_vec)__builtin_shufflevector(x, y, 2, 3, 6, 7);
#endif
}

UB_INLINE void load_batch(size_t block_bytes, ub_vec x[2][8], const uint8_t *in, size_t bytes) {
    UB_UNROLL
    for (int i = 0; i < 8; i++) {
        x[A][i] = ub_vec_load(in + ub_vec_offset(2 * i, bytes));
        x[B][i] = ub_vec_load(in + ub_vec_offset(2 * i + 1, bytes));
        transpose_halves(block_bytes, &x[A][i], &x[B][i]);
    }
    transpose_bits(x[A]);
    transpose_bits(x[B]);
}

UB_INLINE void store_batch(size_t block_bytes, uint8_t *out, ub_vec x[2][8], size_t bytes) {
    transpose_bits(x[A]);
    transpose_bits(x[B]);
    UB_UNROLL
    for (int i = 0; i < 8; i++) {
        transpose_halves(block_bytes, &x[A][i], &x[B][i]);
        ub_vec_store(out + ub_vec_offset(2 * i, bytes), x[A][i]);
        ub_vec_store(out + ub_vec_offset(2 * i + 1, bytes), x[B][i]);
    }
}

UB_INLINE void crypt_batches(size_t block_bytes, enum ub_direction direction,
                             const struct ublock_schedule *schedule, uint8_t *out,
                             const uint8_t *in, size_t blocks) {
    const size_t bytes = blocks * block_bytes;
    ub_vec x[2][8];
    for (size_t at = 0; at < bytes; at += sizeof x) {
        UB_MOVE_BATCH(load_batch, bytes - at, sizeof x, block_bytes, x, in + at);
        if (direction == UB_ENCRYPT)
            encrypt(block_bytes, schedule, x);
        else
            decrypt(block_bytes, schedule, x);
        UB_MOVE_BATCH(store_batch, bytes - at, sizeof x, block_bytes, out + at, x);
    }
}

#endif
