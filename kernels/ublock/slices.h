/* The rounds of the portable tier, on bit slices. A slice is one bit of every block of a batch.
 * Each 32-bit word of a block is divided into parts, and x[word * parts + part][p] has the slices
 * of bit p of a part's nibbles, which are counted in the order of a hex dump:
 *
 *   parts  blocks  a vector has
 *     8     128    nibble `part`, so that rotations and permutations only choose vectors
 *     2      32    nibbles part, part + 2, part + 4 and part + 6
 *     1      16    all eight nibbles
 *
 * In the last two, element j of a vector belongs to byte j of the word. */
#ifndef UB_UBLOCK_SLICES_H
#define UB_UBLOCK_SLICES_H

#include "kernels/ublock/gates.h"
#include "kernels/ublock/kernels.h"

enum { MAX_PARTS = 8 };

struct shape {
    size_t words; /* in half a block */
    size_t parts;
};

enum sbox { INVERSE_BEFORE, NO_SBOX, SBOX_AFTER };

/* Adds a round key to one word, in the same pass as the S-box. With 8 parts, `keys` are the
 * schedule's words: shifting them spreads their bits over vectors as fast as loading would, and
 * spares 100 KiB. Otherwise they are slices, laid out like the blocks. */
UB_INLINE void add_key_and_substitute(struct shape shape, ub_vec x[][4], size_t word,
                                      const void *keys, size_t round, enum sbox sbox) {
    typedef int32_t signed_vec __attribute__((vector_size(UB_VEC_BYTES)));
    const bool spread = shape.parts == MAX_PARTS;
    const uint64_t *words = keys;
    const ub_vec *slices = keys;
    ub_vec bits = {0};
    if (spread)
        bits = ub_vec_splat32((uint32_t)(words[4 * round + word / 2] >> (word % 2 ? 0 : 32)));
    else
        slices += 4 * shape.parts * (2 * shape.words * round + word);
    x += word * shape.parts;
    UB_UNROLL
    for (size_t part = 0; part < shape.parts; part++) {
        ub_vec y[4];
        UB_UNROLL
        for (size_t p = 0; p < 4; p++)
            y[p] = x[part][p];
        if (sbox == INVERSE_BEFORE)
            sbox_gates(y, true);
        UB_UNROLL
        for (size_t p = 4; p-- > 0; bits += bits)
            y[p] ^= spread ? (ub_vec)((signed_vec)bits >> 31) : slices[4 * part + p];
        if (sbox == SBOX_AFTER)
            sbox_gates(y, false);
        UB_UNROLL
        for (size_t p = 0; p < 4; p++)
            x[part][p] = y[p];
    }
}

UB_INLINE void key_layer(struct shape shape, ub_vec x[][4], const void *keys, size_t round,
                         enum sbox sbox) {
    UB_NO_UNROLL
    for (size_t word = 0; word < 2 * shape.words; word++)
        add_key_and_substitute(shape, x, word, keys, round, sbox);
}

/* The one shuffle of two vectors that SSE2 has. */
UB_INLINE ub_vec pick(ub_vec a, size_t i, size_t j, ub_vec b, size_t k, size_t l) {
    return (ub_vec){a[i], a[j], b[k], b[l]};
}

/* Element j of the result is element from[j] % 4 of x[from[j] / 4]. */
UB_INLINE ub_vec gather(const ub_vec *x, const size_t from[4]) {
    const ub_vec a = x[from[0] / 4], b = x[from[1] / 4], c = x[from[2] / 4], d = x[from[3] / 4];
    const size_t i = from[0] % 4, j = from[1] % 4, k = from[2] % 4, l = from[3] % 4;
    if (from[0] / 4 == from[1] / 4 && from[2] / 4 == from[3] / 4)
        return pick(a, i, j, c, k, l);
    if (from[0] / 4 == from[2] / 4 && from[1] / 4 == from[3] / 4) {
        const ub_vec both = pick(a, i, k, b, j, l);
        return pick(both, 0, 2, both, 1, 3);
    }
    if (from[0] / 4 == from[3] / 4 && from[1] / 4 == from[2] / 4) {
        const ub_vec both = pick(a, i, l, b, j, k);
        return pick(both, 0, 2, both, 3, 1);
    }
    return pick(pick(a, i, i, b, j, j), 0, 2, pick(c, k, k, d, l, l), 0, 2);
}

/* One part of rot(word, 4 * nibbles). */
UB_INLINE ub_vec rotated(size_t parts, const ub_vec *word, size_t part, size_t nibbles) {
    ub_vec x = word[(part + nibbles) % parts];
    if (parts == MAX_PARTS)
        return x;
    const size_t bytes = (part + nibbles) / 2;
    x = pick(x, bytes % 4, (bytes + 1) % 4, x, (bytes + 2) % 4, (bytes + 3) % 4);
    if (parts == 2 || nibbles % 2 == 0)
        return x;
    const ub_u16v slices = (ub_u16v)x, zero = {0}; /* SSE2 shifts a vector but cannot rotate it */
    return (ub_vec)(__builtin_shufflevector(slices, zero, 1, 2, 3, 4, 5, 6, 7, 8) |
                    __builtin_shufflevector(zero, slices, 1, 2, 3, 4, 5, 6, 7, 8));
}

UB_INLINE void add_rotated(size_t parts, ub_vec *to, const ub_vec *from, size_t nibbles) {
    UB_UNROLL
    for (size_t part = 0; part < parts; part++)
        to[part] ^= rotated(parts, from, part, nibbles);
}

/* Its inverse is itself with the halves exchanged. */
UB_INLINE void mix(size_t parts, ub_vec *a, ub_vec *b) {
    add_rotated(parts, b, a, 0);
    add_rotated(parts, a, b, 1);
    add_rotated(parts, b, a, 2);
    add_rotated(parts, a, b, 2);
    add_rotated(parts, b, a, 5);
    add_rotated(parts, a, b, 0);
}

/* Where vector i of a half is, or where PL or PR sends it if it has a single nibble. */
UB_INLINE size_t place(struct shape shape, int half, size_t i, bool sent) {
    if (sent && shape.parts == MAX_PARTS)
        i = 2 * (size_t)ublock_inverse_permutation(8 * shape.words, half)[i / 2] + i % 2;
    return (size_t)half * shape.words * shape.parts + i;
}

/* PL or PR, or its inverse, on one plane of a half whose vectors have four bytes each. */
UB_INLINE void permute_bytes(struct shape shape, bool encrypt, int half, ub_vec x[4]) {
    const uint8_t *table = encrypt ? ublock_permutation(8 * shape.words, half)
                                   : ublock_inverse_permutation(8 * shape.words, half);
    const ub_vec old[4] = {x[0], x[1], x[2], x[3]};
    UB_UNROLL
    for (size_t i = 0; i < 4; i++) {
        size_t from[4];
        UB_UNROLL
        for (size_t j = 0; j < 4; j++) {
            const size_t byte = table[4 * (i / shape.parts) + j];
            from[j] = 4 * (byte / 4 * shape.parts + i % shape.parts) + byte % 4;
        }
        x[i] = gather(old, from);
    }
}

/* The linear layer with PL and PR, or their inverse, on plane p of some vectors of each half:
 * those of one word if there are 8 parts, and otherwise all four. */
UB_INLINE void linear_group(struct shape shape, bool encrypt, ub_vec out[][4], ub_vec in[][4],
                            size_t first, int p) {
    const bool shuffled = shape.parts < MAX_PARTS;
    const size_t count = shuffled ? 4 : MAX_PARTS;
    ub_vec a[MAX_PARTS], b[MAX_PARTS];
    UB_UNROLL
    for (size_t i = 0; i < count; i++) {
        a[i] = in[place(shape, A, first + i, !encrypt)][p];
        b[i] = in[place(shape, B, first + i, !encrypt)][p];
    }
    if (shuffled && !encrypt) {
        permute_bytes(shape, false, A, a);
        permute_bytes(shape, false, B, b);
    }
    UB_UNROLL
    for (size_t i = 0; i < count; i += shape.parts)
        mix(shape.parts, (encrypt ? a : b) + i, (encrypt ? b : a) + i);
    if (shuffled && encrypt) {
        permute_bytes(shape, true, A, a);
        permute_bytes(shape, true, B, b);
    }
    UB_UNROLL
    for (size_t i = 0; i < count; i++) {
        out[place(shape, A, first + i, encrypt)][p] = a[i];
        out[place(shape, B, first + i, encrypt)][p] = b[i];
    }
}

UB_INLINE void linear_layer(struct shape shape, bool encrypt, ub_vec out[][4], ub_vec in[][4]) {
    UB_NO_UNROLL
    for (int p = 0; p < 4; p++) {
        UB_UNROLL
        for (size_t first = 0; first < shape.words * shape.parts; first += MAX_PARTS)
            linear_group(shape, encrypt, out, in, first, p);
    }
}

/* The rounds go to and fro between x and `spare`. Their number is even, so they end in x. */
UB_INLINE void crypt_slices(struct shape shape, enum ub_direction direction, const void *keys,
                            size_t rounds, ub_vec x[][4], ub_vec spare[][4]) {
    if (direction == UB_DECRYPT)
        key_layer(shape, x, keys, rounds, NO_SBOX);
    for (size_t round = 0; round < rounds; round++) {
        ub_vec(*in)[4] = round % 2 ? spare : x, (*out)[4] = round % 2 ? x : spare;
        if (direction == UB_ENCRYPT)
            key_layer(shape, in, keys, round, SBOX_AFTER);
        linear_layer(shape, direction == UB_ENCRYPT, out, in);
        if (direction == UB_DECRYPT)
            key_layer(shape, out, keys, rounds - 1 - round, INVERSE_BEFORE);
    }
    if (direction == UB_ENCRYPT)
        key_layer(shape, x, keys, rounds, NO_SBOX);
}

/* Transposes the 16 x 16 bytes of 16 vectors. Given fewer, it rotates the bits of each byte's
 * index to the left by log2(count). */
UB_INLINE void zip_bytes(size_t count, ub_vec *x) {
    UB_UNROLL
    for (size_t step = 1; step <= 4; step++) {
        const size_t distance = count >> step;
        UB_UNROLL
        for (size_t i = 0; i < count; i++) {
            if (distance == 0 || i & distance)
                continue;
            const ub_vec low = ub_vec_zip_low8(x[i], x[i + distance]);
            x[i + distance] = ub_vec_zip_high8(x[i], x[i + distance]);
            x[i] = low;
        }
    }
}

/* Moves between eight vectors of bytes, `stride` apart, and the slices of their two nibbles. */
UB_INLINE void transpose_nibbles(ub_vec nibbles[2][4], ub_vec *bytes, size_t stride,
                                 bool to_slices) {
    ub_vec bits[8];
    UB_UNROLL
    for (size_t i = 0; i < 8; i++)
        bits[i] = to_slices ? bytes[i * stride] : nibbles[i < 4][i % 4];
    transpose_bits(bits);
    UB_UNROLL
    for (size_t i = 0; i < 8; i++)
        *(to_slices ? &nibbles[i < 4][i % 4] : &bytes[i * stride]) = bits[i];
}

#endif
