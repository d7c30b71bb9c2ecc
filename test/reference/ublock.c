/* uBlock (Wu, Zhang, Zheng and Li, 2019), on arrays of nibbles in the order of a hex dump. */
#include "test/reference/reference.h"

#include <string.h>

enum { MAX_ROUNDS = 24, MAX_NIBBLES = 64 };

static const uint8_t sbox[16] = {7, 4, 9, 12, 11, 10, 13, 8, 15, 14, 1, 6, 0, 3, 2, 5};
static const uint8_t inverse_sbox[16] = {12, 10, 14, 13, 1, 15, 11, 0, 7, 2, 5, 4, 3, 6, 9, 8};
static const uint8_t times_two[16] = {0, 2, 4, 6, 8, 10, 12, 14, 3, 1, 7, 5, 11, 9, 15, 13};

/* PL, then PR. */
static const uint8_t p128[2][16] = {{1, 3, 4, 6, 0, 2, 7, 5}, {2, 7, 5, 0, 1, 6, 4, 3}};
static const uint8_t p256[2][16] = {{2, 7, 8, 13, 3, 6, 9, 12, 1, 4, 15, 10, 14, 11, 5, 0},
                                    {6, 11, 1, 12, 9, 4, 2, 15, 7, 0, 13, 10, 14, 3, 8, 5}};

static const uint8_t pk1[16] = {6, 0, 8, 13, 1, 15, 5, 10, 4, 9, 12, 2, 11, 3, 7, 14};
static const uint8_t pk2[32] = {10, 5,  15, 0,  2,  7,  8,  13, 14, 6,  4,  12, 1,  3,  11, 9,
                                24, 25, 26, 27, 28, 29, 30, 31, 16, 17, 18, 19, 20, 21, 22, 23};
static const uint8_t pk3[32] = {10, 5,  15, 0,  2,  7,  8,  13, 1,  14, 4,  12, 9,  11, 3,  6,
                                24, 25, 26, 27, 28, 29, 30, 31, 16, 17, 18, 19, 20, 21, 22, 23};

static const uint32_t round_constants[MAX_ROUNDS] = {
    0x988cc9dd, 0xf0e4a1b5, 0x21357064, 0x8397d2c6, 0xc7d39682, 0x4f5b1e0a, 0x5e4a0f1b, 0x7c682d39,
    0x392d687c, 0xb3a7e2f6, 0xa7b3f6e2, 0x8e9adfcb, 0xdcc88d99, 0x786c293d, 0x30246175, 0xa1b5f0e4,
    0x8296d3c7, 0xc5d19480, 0x4a5e1b0f, 0x55410410, 0x6b7f3a2e, 0x17034652, 0xeffbbeaa, 0x1f0b4e5a};

struct model {
    size_t half; /* nibbles in half a block, which is also bytes in a block */
    int rounds;
    uint8_t keys[MAX_ROUNDS + 1][MAX_NIBBLES];
};

static void split(uint8_t *nibbles, const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        nibbles[2 * i] = bytes[i] >> 4;
        nibbles[2 * i + 1] = bytes[i] & 15;
    }
}

static void join(uint8_t *bytes, const uint8_t *nibbles, size_t length) {
    for (size_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)(nibbles[2 * i] << 4 | nibbles[2 * i + 1]);
}

static void expand(struct model *m, size_t block_bytes, const uint8_t *pk, const uint8_t *key,
                   size_t key_bytes) {
    const size_t quarter = key_bytes / 2;
    m->half = block_bytes;
    m->rounds = key_bytes == 16 ? 16 : 24;
    split(m->keys[0], key, key_bytes);
    for (int round = 1; round <= m->rounds; round++) {
        const uint8_t *old = m->keys[round - 1];
        uint8_t *new = m->keys[round];
        for (size_t i = 0; i < quarter; i++) {
            const uint8_t k0 = old[pk[i]], k1 = old[pk[quarter + i]];
            const uint32_t constant = i < 8 ? round_constants[round - 1] >> (28 - 4 * i) & 15 : 0;
            new[i] = old[2 * quarter + i] ^ sbox[k0 ^ constant];
            new[quarter + i] = old[3 * quarter + i] ^ times_two[k1];
            new[2 * quarter + i] = k1;
            new[3 * quarter + i] = k0;
        }
    }
}

static void set_key128(void *state, const uint8_t *key, size_t key_bytes) {
    expand(state, 16, key_bytes == 16 ? pk1 : pk2, key, key_bytes);
}

static void set_key256(void *state, const uint8_t *key, size_t key_bytes) {
    expand(state, 32, pk3, key, key_bytes);
}

static void add_key(const struct model *m, uint8_t *x, int round) {
    for (size_t i = 0; i < 2 * m->half; i++)
        x[i] ^= m->keys[round][i];
}

static void substitute(const struct model *m, uint8_t *x, const uint8_t table[16]) {
    for (size_t i = 0; i < 2 * m->half; i++)
        x[i] = table[x[i]];
}

/* The six steps of the linear layer. The even ones are B ^= rot(A), the odd ones A ^= rot(B). */
static void mix_step(const struct model *m, uint8_t *x, int step) {
    static const size_t bits[6] = {0, 4, 8, 8, 20, 0};
    uint8_t *to = step % 2 ? x : x + m->half;
    const uint8_t *from = step % 2 ? x + m->half : x;
    for (size_t i = 0; i < m->half; i++)
        to[i] ^= from[i / 8 * 8 + (i + bits[step] / 4) % 8];
}

static void permute(const struct model *m, uint8_t *x, bool inverse) {
    uint8_t old[MAX_NIBBLES];
    memcpy(old, x, sizeof old);
    for (size_t side = 0; side < 2; side++) {
        const uint8_t *p = m->half == 16 ? p128[side] : p256[side];
        for (size_t i = 0; i < m->half; i++) {
            const size_t to = side * m->half + i, from = side * m->half + 2 * p[i / 2] + i % 2;
            x[inverse ? from : to] = old[inverse ? to : from];
        }
    }
}

static void encrypt(const void *state, uint8_t *out, const uint8_t *in) {
    const struct model *m = state;
    uint8_t x[MAX_NIBBLES] = {0};
    split(x, in, m->half);
    for (int round = 0; round < m->rounds; round++) {
        add_key(m, x, round);
        substitute(m, x, sbox);
        for (int step = 0; step < 6; step++)
            mix_step(m, x, step);
        permute(m, x, false);
    }
    add_key(m, x, m->rounds);
    join(out, x, m->half);
}

static void decrypt(const void *state, uint8_t *out, const uint8_t *in) {
    const struct model *m = state;
    uint8_t x[MAX_NIBBLES] = {0};
    split(x, in, m->half);
    for (int round = m->rounds; round > 0; round--) {
        add_key(m, x, round);
        permute(m, x, true);
        for (int step = 5; step >= 0; step--)
            mix_step(m, x, step);
        substitute(m, x, inverse_sbox);
    }
    add_key(m, x, 0);
    join(out, x, m->half);
}

const struct reference reference_ublock128 = {16, 16, 32, 16, set_key128, encrypt, decrypt};
const struct reference reference_ublock256 = {32, 32, 32, 16, set_key256, encrypt, decrypt};
