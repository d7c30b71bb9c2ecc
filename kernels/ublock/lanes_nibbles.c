/* A vector holds two lanes of uBlock-128 or one of uBlock-256. A last lane without a partner
 * fills both places, and writes the same bytes twice. */
#define UB_HALF_WIDTH
#include "kernels/ublock/expand.h"
#include "kernels/ublock/lanes.h"

_Static_assert(MAX_NIBBLE_VECTORS * sizeof(ub_vec) == UBLOCK_CHAIN_LANE_BYTES, "as advertised");

struct pair {
    struct ublock_lane *first, *second;
};

UB_INLINE struct pair lanes_of_vector(size_t block_bytes, struct ublock_lane *lanes, size_t count,
                                      size_t vector) {
    const size_t first = 32 * vector / block_bytes, second = (32 * vector + 16) / block_bytes;
    return (struct pair){&lanes[first], &lanes[ub_min(second, count - 1)]};
}

UB_INLINE ub_vec load_two(const uint8_t *first, const uint8_t *second) {
    return (ub_vec)_mm256_loadu2_m128i((const void *)second, (const void *)first);
}

UB_INLINE void load_blocks(size_t block_bytes, ub_vec x[2], const uint8_t *first,
                           const uint8_t *second) {
    to_nibbles(block_bytes, x, block_bytes == 16 ? load_two(first, second) : ub_vec_load(first));
}

UB_INLINE void store_blocks(size_t block_bytes, uint8_t *first, uint8_t *second,
                            const ub_vec x[2]) {
    const ub_vec blocks = from_nibbles(block_bytes, x);
    if (block_bytes == 16)
        _mm256_storeu2_m128i((void *)second, (void *)first, (__m256i)blocks);
    else
        ub_vec_store(first, blocks);
}

UB_INLINE void chain_vectors(size_t block_bytes, size_t rounds, const struct nibble_keys *keys,
                             const struct pair *pairs, size_t vectors, size_t bytes) {
    ub_vec x[MAX_NIBBLE_VECTORS][2], text[2];
    UB_UNROLL
    for (size_t i = 0; i < vectors; i++)
        load_blocks(block_bytes, x[i], pairs[i].first->chain, pairs[i].second->chain);
    for (size_t at = 0; at < bytes; at += block_bytes) {
        UB_UNROLL
        for (size_t i = 0; i < vectors; i++) {
            load_blocks(block_bytes, text, pairs[i].first->in + at, pairs[i].second->in + at);
            x[i][A] ^= text[A];
            x[i][B] ^= text[B];
        }
        crypt_nibbles(block_bytes, UB_ENCRYPT, rounds, keys, 1, x, vectors);
        UB_UNROLL
        for (size_t i = 0; i < vectors; i++)
            store_blocks(block_bytes, pairs[i].first->out + at, pairs[i].second->out + at, x[i]);
    }
    UB_UNROLL
    for (size_t i = 0; i < vectors; i++)
        store_blocks(block_bytes, pairs[i].first->chain, pairs[i].second->chain, x[i]);
}

UB_INLINE void chain_lanes(size_t block_bytes, size_t key_bytes, struct ublock_lane *lanes,
                           size_t count, size_t bytes) {
    const size_t vectors = (count * block_bytes + 16) / 32;
    struct nibble_keys keys[MAX_NIBBLE_VECTORS];
    struct pair pairs[MAX_NIBBLE_VECTORS];
    for (size_t i = 0; i < vectors; i++) {
        pairs[i] = lanes_of_vector(block_bytes, lanes, count, i);
        const uint8_t *first = pairs[i].first->key, *second = pairs[i].second->key;
        const ub_vec pieces[2] = {load_two(first, second), load_two(first + 16, second + 16)};
        if (block_bytes == 16 && key_bytes == 16)
            expand_nibble_keys(16, 16, &keys[i], pieces);
        else
            expand_nibble_keys(block_bytes, 32, &keys[i], pieces);
    }
    UB_UNROLL
    for (size_t constant = 1; constant <= MAX_NIBBLE_VECTORS; constant++)
        if (vectors == constant)
            chain_vectors(block_bytes, ublock_rounds(key_bytes), keys, pairs, constant, bytes);
    ub_wipe(keys, vectors * sizeof keys[0]);
}

void UB_FOR_TARGET(ub_ublock_chain_lanes)(struct ublock_variant_sizes sizes,
                                          struct ublock_lane *lanes, size_t count, size_t bytes) {
    if (sizes.block_bytes == 16)
        chain_lanes(16, sizes.key_bytes, lanes, count, bytes);
    else
        chain_lanes(32, 32, lanes, count, bytes);
}
