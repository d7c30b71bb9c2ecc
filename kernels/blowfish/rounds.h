/* Blowfish (Schneier, FSE 1993) over any method of kernels/simd/boxes/. */
#ifndef UB_BLOWFISH_ROUNDS_H
#define UB_BLOWFISH_ROUNDS_H

#include "kernels/blowfish/schedule.h"

/* Only XOR touches the state between lookups, so it stays sliced from the first round to the
 * last. `subkeys` has `key_words` words for each subkey, which the ways take in turn. */
struct blowfish_key {
    const ub_box_tables *boxes;
    const uint32_t *subkeys;
    int key_words;
};

UB_INLINE void add_subkey(struct blowfish_key key, int n, ub_words half[], int ways) {
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        half[i] ^= key.subkeys[n * key.key_words + i % key.key_words];
}

/* target ^= P[n] ^ F(source). The specification adds P[n] at the start of the next round; here
 * it need not wait for F. */
UB_INLINE void feistel(struct blowfish_key key, int n, ub_words target[], const ub_words source[],
                       int ways) {
    ub_words f[UB_MAX_WAYS];
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        f[i] = source[i];
    ub_boxes_look_up(key.boxes, (struct ub_formula){{UB_ADD, UB_XOR, UB_ADD}}, f, ways);
    add_subkey(key, n, target, ways);
    UB_UNROLL
    for (int i = 0; i < ways; i++)
        target[i] = ub_words_settle(target[i]) ^ f[i];
}

UB_INLINE void blowfish(struct blowfish_key key, ub_words x[2][UB_MAX_WAYS], int ways) {
    ub_words *left = x[0], *right = x[1];
    ub_words_slice(left, ways);
    ub_words_slice(right, ways);
    add_subkey(key, 0, left, ways);
    UB_ROUND_LOOP
    for (int n = 1; n <= BLOWFISH_ROUNDS; n += 2) {
        feistel(key, n, right, left, ways);
        feistel(key, n + 1, left, right, ways);
    }
    add_subkey(key, BLOWFISH_ROUNDS + 1, right, ways);
    ub_words_slice(left, ways);
    ub_words_slice(right, ways);
    ub_words_swap(left, right, ways);
}

UB_INLINE void blowfish_ecb(struct blowfish_key key, uint8_t *out, const uint8_t *in, size_t blocks,
                            int ways) {
    const size_t batch_bytes = (size_t)ways * UB_WORDS_BLOCKS * BLOWFISH_BLOCK_BYTES;
    for (size_t at = 0; at < blocks * BLOWFISH_BLOCK_BYTES; at += batch_bytes) {
        ub_words x[2][UB_MAX_WAYS];
        ub_words_load(x, in + at, 2, ways);
        blowfish(key, x, ways);
        ub_words_store(out + at, x, 2, ways);
    }
}

#endif
