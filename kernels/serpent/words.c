/* A vector holds the same word of 4, 8 or 16 blocks. One, two or four such groups run at once. */
#include "kernels/serpent/serpent.h"

typedef ub_vec word;
#define WORD_GATE UB_VEC_GATE
#include "kernels/serpent/gates.h"
#include "kernels/serpent/whole_words.h"
#if UB_AVX512
#include "kernels/serpent/circuits/ternary_small.h"
#else
#include "kernels/serpent/circuits/binary_small.h"
#endif
#include "kernels/serpent/rounds.h"

enum { MAX_GROUPS = 4, GROUP_BYTES = 4 * UB_VEC_BYTES };

UB_INLINE void load_batch(group x[], const uint8_t *in, int groups, size_t bytes) {
    UB_UNROLL
    for (int g = 0; g < groups; g++) {
        UB_UNROLL
        for (int i = 0; i < 4; i++)
            x[g][0][i] = ub_vec_le32(ub_vec_load(in + ub_vec_offset(4 * g + i, bytes)));
        ub_vec_transpose_words(x[g][0]);
    }
}

UB_INLINE void store_batch(uint8_t *out, group x[], int groups, size_t bytes) {
    UB_UNROLL
    for (int g = 0; g < groups; g++) {
        ub_vec_transpose_words(x[g][0]);
        UB_UNROLL
        for (int i = 0; i < 4; i++)
            ub_vec_store(out + ub_vec_offset(4 * g + i, bytes), ub_vec_le32(x[g][0][i]));
    }
}

UB_INLINE void crypt(const struct serpent_schedule *schedule, uint8_t *out, const uint8_t *in,
                     size_t blocks, int groups, enum ub_direction direction) {
    const size_t bytes = blocks * BLOCK_BYTES, batch_bytes = (size_t)groups * GROUP_BYTES;
    for (size_t at = 0; at < bytes; at += batch_bytes) {
        group x[MAX_GROUPS];
        UB_MOVE_BATCH(load_batch, bytes - at, batch_bytes, x, in + at, groups);
        run_rounds(x, groups, direction, schedule->keys[direction]);
        UB_MOVE_BATCH(store_batch, bytes - at, batch_bytes, out + at, x, groups);
    }
}

SERPENT_CRYPT(encrypt, words) {
    crypt(schedule, out, in, blocks, 1, UB_ENCRYPT);
}

SERPENT_CRYPT(decrypt, words) {
    crypt(schedule, out, in, blocks, 1, UB_DECRYPT);
}

SERPENT_CRYPT(encrypt, pairs) {
    crypt(schedule, out, in, blocks, 2, UB_ENCRYPT);
}

SERPENT_CRYPT(decrypt, pairs) {
    crypt(schedule, out, in, blocks, 2, UB_DECRYPT);
}

#if UB_AVX512
SERPENT_CRYPT(encrypt, quads) {
    crypt(schedule, out, in, blocks, 4, UB_ENCRYPT);
}

SERPENT_CRYPT(decrypt, quads) {
    crypt(schedule, out, in, blocks, 4, UB_DECRYPT);
}
#endif
