/* The bulk kernel in portable C: 128 blocks, a vector for each bit of a block. */
#include "kernels/ublock/slices.h"

UB_NOINLINE void transpose_bytes(ub_vec x[16]) {
    zip_bytes(16, x);
}

/* Moves between the slices of 16 bytes of a block, from `first` on, and bytes[16 i + j], which
 * holds byte j of the 16 blocks from 16 i on. */
static void convert(ub_vec x[][4], ub_vec bytes[128], size_t first, bool to_slices) {
    for (size_t j = 0; j < 16; j++)
        transpose_nibbles(x + 2 * (first + j), bytes + j, 16, to_slices);
}

UB_INLINE void sliced(size_t block_bytes, enum ub_direction direction,
                      const struct ublock_schedule *schedule, uint8_t *out, const uint8_t *in,
                      size_t blocks) {
    const struct shape shape = {block_bytes / 8, MAX_PARTS};
    struct {
        ub_vec x[2][64][4];
        ub_vec bytes[128];
    } state;
    for (size_t at = 0; at < blocks * block_bytes; at += 128 * block_bytes) {
        const size_t left = blocks * block_bytes - at;
        for (size_t first = 0; first < block_bytes; first += 16) {
            for (size_t i = 0; i < 128; i++)
                state.bytes[i] = ub_vec_load(
                    in + at + ub_batch_offset(i * block_bytes + first, block_bytes, left));
            for (size_t i = 0; i < 8; i++)
                transpose_bytes(state.bytes + 16 * i);
            convert(state.x[0], state.bytes, first, true);
        }
        crypt_slices(shape, direction, schedule->words, schedule->rounds, state.x[0], state.x[1]);
        for (size_t first = 0; first < block_bytes; first += 16) {
            convert(state.x[0], state.bytes, first, false);
            for (size_t i = 0; i < 8; i++)
                transpose_bytes(state.bytes + 16 * i);
            for (size_t i = 0; i < 128; i++)
                ub_vec_store(out + at + ub_batch_offset(i * block_bytes + first, block_bytes, left),
                             state.bytes[i]);
        }
    }
    ub_wipe(&state, sizeof state);
}

UBLOCK_DEFINE_CRYPT(128, deep, sliced)
UBLOCK_DEFINE_CRYPT(256, deep, sliced)
