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

#if UB_AVX512
/* The kernels of one and two groups take any number of blocks, as a mask is much cheaper than a
 * padded copy. This one covers what a buffer of `bytes` holds of the vector at offset `at`. */
UB_INLINE __mmask16 mask_at(size_t at, size_t bytes) {
    return (__mmask16)_bzhi_u32(UINT16_MAX, (unsigned)ub_min(bytes - ub_min(at, bytes), 64) / 4);
}
#endif

UB_INLINE word load(const uint8_t *in, size_t at, size_t bytes, int groups) {
    (void)bytes, (void)groups;
#if UB_AVX512
    if (groups < MAX_GROUPS)
        return (word)_mm512_maskz_loadu_epi32(mask_at(at, bytes), in + ub_min(at, bytes));
#endif
    return ub_vec_le32(ub_vec_load(in + at));
}

UB_INLINE void store(uint8_t *out, size_t at, size_t bytes, int groups, word x) {
    (void)bytes, (void)groups;
#if UB_AVX512
    if (groups < MAX_GROUPS) {
        _mm512_mask_storeu_epi32(out + ub_min(at, bytes), mask_at(at, bytes), (__m512i)x);
        return;
    }
#endif
    ub_vec_store(out + at, ub_vec_le32(x));
}

UB_INLINE void crypt(const struct serpent_schedule *schedule, uint8_t *out, const uint8_t *in,
                     size_t blocks, int groups, enum ub_direction direction) {
    const size_t bytes = blocks * BLOCK_BYTES;
    for (size_t batch = 0; batch < bytes; batch += (size_t)groups * GROUP_BYTES) {
        group x[MAX_GROUPS];
        size_t at = batch;
        UB_UNROLL
        for (int g = 0; g < groups; g++) {
            UB_UNROLL
            for (int i = 0; i < 4; i++, at += UB_VEC_BYTES)
                x[g][0][i] = load(in, at, bytes, groups);
            ub_vec_transpose_words(x[g][0]);
        }
        run_rounds(x, groups, direction, schedule->keys[direction]);
        at = batch;
        UB_UNROLL
        for (int g = 0; g < groups; g++) {
            ub_vec_transpose_words(x[g][0]);
            UB_UNROLL
            for (int i = 0; i < 4; i++, at += UB_VEC_BYTES)
                store(out, at, bytes, groups, x[g][0][i]);
        }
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
