/* Key set-up and chaining, which have one block's worth of work at a time. 64-byte vectors would
 * only cost them execution ports. */
#define UB_HALF_WIDTH
#include "kernels/ublock/expand.h"
#include "kernels/ublock/kernels.h"

UB_INLINE void set_key(size_t block_bytes, size_t key_bytes, struct ublock_schedule *schedule,
                       const uint8_t *key) {
    ub_vec k[4][4];
    UB_UNROLL
    for (size_t i = 0; i < key_bytes / 16; i++) {
        ub_vec quarters[2];
        split_nibbles(16, quarters, ub_vec_load_lane(key + 16 * i));
        k[2 * i][0] = quarters[0];
        k[2 * i + 1][0] = quarters[1];
    }
    schedule->rounds = ublock_rounds(key_bytes);
    expand_keys(block_bytes, key_bytes, 1, schedule->nibbles, k);
}

UB_INLINE void load_block(size_t block_bytes, ub_vec x[2], const uint8_t *in) {
    split_nibbles(block_bytes, x, block_bytes == 16 ? ub_vec_load_lane(in) : ub_vec_load(in));
}

UB_INLINE void store_block(size_t block_bytes, uint8_t *out, const ub_vec x[2]) {
    const ub_vec block = join_nibbles(block_bytes, x);
    memcpy(out, &block, block_bytes);
}

UB_INLINE void chain(size_t block_bytes, const struct ublock_schedule *schedule, uint8_t *state,
                     uint8_t *out, const uint8_t *in, size_t blocks) {
    const struct round_keys keys = {schedule->nibbles, schedule->rounds, .shared = true};
    ub_vec x[2], text[2];
    load_block(block_bytes, x, state);
    for (size_t at = 0; at < blocks * block_bytes; at += block_bytes) {
        load_block(block_bytes, text, in + at);
        x[A] ^= text[A];
        x[B] ^= text[B];
        crypt_nibbles(block_bytes, UB_ENCRYPT, keys, &x, 1);
        store_block(block_bytes, out + at, x);
    }
    store_block(block_bytes, state, x);
}

UBLOCK_DEFINE_SERIAL(128)
UBLOCK_DEFINE_SERIAL(256)
