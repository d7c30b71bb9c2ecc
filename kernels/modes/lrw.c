/* LRW as in Linux: the mask of block j is K2 * (IV + j), in GF(2^128) with big-endian blocks.
 * The product is linear in the index, which is public: it is the XOR of K2 * x^i over the set
 * bits i. A table covers the low bits, so only one product is needed for each run of blocks. */
#include "kernels/modes/stream.h"

enum { BLOCK = 16, INDEX_BITS = 128, RUN_BLOCKS = 32 };

struct lrw {
    uint8_t multiples[RUN_BLOCKS * BLOCK + UB_LOOP_SLACK]; /* K2 * i */
    uint8_t powers[INDEX_BITS][BLOCK];                     /* K2 * x^i */
    uint8_t run_mask[BLOCK];                               /* K2 * run_index */
    uint64_t run_index[2];                                 /* low word first */
};

static void set_key(struct ub_stream *stream, const uint8_t *key, size_t key_bytes) {
    struct lrw *lrw = stream->state;
    ub_key_set(&stream->key, key, key_bytes - BLOCK);
    uint64_t high = ub_load_be64(key + key_bytes - 16), low = ub_load_be64(key + key_bytes - 8);
    for (size_t i = 0; i < INDEX_BITS; i++) {
        ub_store_be64(lrw->powers[i], high);
        ub_store_be64(lrw->powers[i] + 8, low);
        const uint64_t reduction = ub_opaque(-(high >> 63)) & 0x87;
        high = high << 1 | low >> 63;
        low = low << 1 ^ reduction;
    }
    for (unsigned i = 1; i < RUN_BLOCKS; i++)
        ub_xor(lrw->multiples + i * BLOCK, lrw->multiples + (i & (i - 1)) * BLOCK,
               lrw->powers[__builtin_ctz(i)], BLOCK);
    memset(lrw->run_mask, 0, sizeof lrw->run_mask);
    lrw->run_index[0] = lrw->run_index[1] = 0;
}

UB_INLINE void move_to_run(struct lrw *lrw, uint64_t low, uint64_t high) {
    const uint64_t index[2] = {low & ~(uint64_t)(RUN_BLOCKS - 1), high};
    ub_pair mask = ub_pair_load(lrw->run_mask);
    UB_UNROLL
    for (int word = 0; word < 2; word++) {
        for (uint64_t changed = index[word] ^ lrw->run_index[word]; changed; changed &= changed - 1)
            mask ^= ub_pair_load(lrw->powers[64 * word + __builtin_ctzll(changed)]);
        lrw->run_index[word] = index[word];
    }
    ub_pair_store(lrw->run_mask, mask);
}

static void make_masks(struct ub_stream *stream, size_t blocks) {
    struct lrw *lrw = stream->state;
    uint64_t high = ub_load_be64(stream->at.chain), low = ub_load_be64(stream->at.chain + 8);
    for (size_t done = 0, count; done < blocks; done += count) {
        const size_t first = low % RUN_BLOCKS;
        count = ub_min(blocks - done, RUN_BLOCKS - first);
        move_to_run(lrw, low, high);
        stream->loops->offset_table(stream->masks + done * BLOCK, lrw->multiples + first * BLOCK,
                                    lrw->run_mask, count * BLOCK);
        low += count;
        high += low == 0;
    }
    ub_store_be64(stream->at.chain, high);
    ub_store_be64(stream->at.chain + 8, low);
}

static void crypt_lrw(struct ub_stream *stream, uint8_t *out, const uint8_t *in, size_t bytes) {
    for (size_t at = 0; at < bytes; at += UB_CHUNK_BYTES) {
        const size_t chunk = ub_min(bytes - at, UB_CHUNK_BYTES);
        make_masks(stream, chunk / BLOCK);
        ub_stream_ecb_masked(stream, out + at, in + at, stream->masks, chunk);
    }
}

const struct ub_mode ub_mode_lrw = {
    .blockwise = true,
    .pads = true,
    .state_bytes = sizeof(struct lrw),
    .crypt = crypt_lrw,
    .set_key = set_key,
};
