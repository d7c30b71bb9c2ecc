/* The bulk kernel in portable C: 128 blocks, a vector for each bit of a block, so that rotations
 * and permutations only choose which vector to take. */
#include "kernels/ublock/gates.h"
#include "kernels/ublock/kernels.h"

/* slices[half][word][nibble][p] is bit p of a nibble, counted in the order of a hex dump. */
typedef ub_vec slices[2][4][8][4];

enum sbox { INVERSE_BEFORE, NO_SBOX, SBOX_AFTER };

/* Adds a round key to one word, in the same pass as the S-box. Shifting the key spreads its
 * bits over vectors as fast as loading them would, and spares a schedule of 24 KiB. */
UB_INLINE void add_key_and_substitute(ub_vec word[8][4], uint32_t key_word, enum sbox sbox) {
    typedef int32_t signed_vec __attribute__((vector_size(UB_VEC_BYTES)));
    ub_vec key = ub_vec_splat32(key_word);
    UB_UNROLL
    for (int nibble = 0; nibble < 8; nibble++) {
        ub_vec x[4];
        UB_UNROLL
        for (int p = 0; p < 4; p++)
            x[p] = word[nibble][p];
        if (sbox == INVERSE_BEFORE)
            sbox_gates(x, true);
        UB_UNROLL
        for (int p = 3; p >= 0; p--, key += key)
            x[p] ^= (ub_vec)((signed_vec)key >> 31);
        if (sbox == SBOX_AFTER)
            sbox_gates(x, false);
        UB_UNROLL
        for (int p = 0; p < 4; p++)
            word[nibble][p] = x[p];
    }
}

UB_INLINE void key_layer(size_t words, slices x, const uint64_t key[4], enum sbox sbox) {
    UB_NO_UNROLL
    for (size_t i = 0; i < 2 * words; i++)
        add_key_and_substitute(x[i / words][i % words], (uint32_t)(key[i / 2] >> (i % 2 ? 0 : 32)),
                               sbox);
}

UB_INLINE void add_rotated(ub_vec to[8], const ub_vec from[8], int nibbles) {
    UB_UNROLL
    for (int n = 0; n < 8; n++)
        to[n] ^= from[(n + nibbles) % 8];
}

/* Its inverse is itself with the halves exchanged. */
UB_INLINE void mix(ub_vec a[8], ub_vec b[8]) {
    add_rotated(b, a, 0);
    add_rotated(a, b, 1);
    add_rotated(b, a, 2);
    add_rotated(a, b, 2);
    add_rotated(b, a, 5);
    add_rotated(a, b, 0);
}

/* A nibble of a word, either where it is or where PL or PR sends it. */
UB_INLINE ub_vec *nibble_of(size_t words, slices x, int half, size_t word, size_t nibble,
                            bool sent) {
    size_t byte = 4 * word + nibble / 2;
    if (sent)
        byte = ublock_inverse_permutation(8 * words, half)[byte];
    return x[half][byte / 4][2 * (byte % 4) + nibble % 2];
}

/* The linear layer with PL and PR, or their inverse, on one plane of one word. */
UB_INLINE void linear_word(size_t words, bool encrypt, slices out, slices in, size_t word, int p) {
    ub_vec a[8], b[8];
    UB_UNROLL
    for (size_t n = 0; n < 8; n++) {
        a[n] = nibble_of(words, in, A, word, n, !encrypt)[p];
        b[n] = nibble_of(words, in, B, word, n, !encrypt)[p];
    }
    mix(encrypt ? a : b, encrypt ? b : a);
    UB_UNROLL
    for (size_t n = 0; n < 8; n++) {
        nibble_of(words, out, A, word, n, encrypt)[p] = a[n];
        nibble_of(words, out, B, word, n, encrypt)[p] = b[n];
    }
}

UB_INLINE void linear_layer(size_t words, bool encrypt, slices out, slices in) {
    UB_NO_UNROLL
    for (int p = 0; p < 4; p++) {
        UB_UNROLL
        for (size_t word = 0; word < words; word++)
            linear_word(words, encrypt, out, in, word, p);
    }
}

/* The rounds go to and fro between x[0] and x[1]. Their number is even, so they end in x[0]. */
UB_INLINE void encrypt(size_t words, const struct ublock_schedule *schedule, slices x[2]) {
    for (size_t round = 0; round < schedule->rounds; round++) {
        key_layer(words, x[round % 2], schedule->words[round], SBOX_AFTER);
        linear_layer(words, true, x[(round + 1) % 2], x[round % 2]);
    }
    key_layer(words, x[0], schedule->words[schedule->rounds], NO_SBOX);
}

UB_INLINE void decrypt(size_t words, const struct ublock_schedule *schedule, slices x[2]) {
    key_layer(words, x[0], schedule->words[schedule->rounds], NO_SBOX);
    for (size_t round = schedule->rounds; round-- > 0;) {
        linear_layer(words, false, x[round % 2], x[(round + 1) % 2]);
        key_layer(words, x[round % 2], schedule->words[round], INVERSE_BEFORE);
    }
}

/* Transposes the 16 x 16 bytes of 16 vectors. */
UB_NOINLINE void transpose_bytes(ub_vec x[16]) {
    UB_UNROLL
    for (int distance = 8; distance > 0; distance /= 2) {
        UB_UNROLL
        for (int i = 0; i < 16; i++) {
            if (i & distance)
                continue;
            const ub_vec low = ub_vec_zip_low8(x[i], x[i + distance]);
            x[i + distance] = ub_vec_zip_high8(x[i], x[i + distance]);
            x[i] = low;
        }
    }
}

/* Moves between the slices of 16 bytes of a block, from `first` on, and bytes[i][j], which holds
 * byte j of the 16 blocks from 16 i on. */
static void convert(size_t words, slices x, ub_vec bytes[8][16], size_t first, bool to_slices) {
    for (size_t j = 0; j < 16; j++) {
        const size_t word = (first + j) / 4;
        ub_vec(*nibbles)[4] = &x[word / words][word % words][2 * (j % 4)];
        ub_vec bits[8];
        UB_UNROLL
        for (int i = 0; i < 8; i++)
            bits[i] = to_slices ? bytes[i][j] : nibbles[i < 4][i % 4];
        transpose_bits(bits);
        UB_UNROLL
        for (int i = 0; i < 8; i++)
            *(to_slices ? &nibbles[i < 4][i % 4] : &bytes[i][j]) = bits[i];
    }
}

UB_INLINE void sliced(size_t block_bytes, enum ub_direction direction,
                      const struct ublock_schedule *schedule, uint8_t *out, const uint8_t *in,
                      size_t blocks) {
    const size_t words = block_bytes / 8;
    struct {
        slices x[2];
        ub_vec bytes[8][16];
    } state;
    for (size_t at = 0; at < blocks * block_bytes; at += 128 * block_bytes) {
        for (size_t first = 0; first < block_bytes; first += 16) {
            for (size_t i = 0; i < 128; i++)
                state.bytes[i / 16][i % 16] = ub_vec_load(in + at + i * block_bytes + first);
            for (size_t i = 0; i < 8; i++)
                transpose_bytes(state.bytes[i]);
            convert(words, state.x[0], state.bytes, first, true);
        }
        if (direction == UB_ENCRYPT)
            encrypt(words, schedule, state.x);
        else
            decrypt(words, schedule, state.x);
        for (size_t first = 0; first < block_bytes; first += 16) {
            convert(words, state.x[0], state.bytes, first, false);
            for (size_t i = 0; i < 8; i++)
                transpose_bytes(state.bytes[i]);
            for (size_t i = 0; i < 128; i++)
                ub_vec_store(out + at + i * block_bytes + first, state.bytes[i / 16][i % 16]);
        }
    }
    ub_wipe(&state, sizeof state);
}

UBLOCK_DEFINE_CRYPT(128, deep, sliced)
UBLOCK_DEFINE_CRYPT(256, deep, sliced)
