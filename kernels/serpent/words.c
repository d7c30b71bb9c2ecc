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

enum { MAX_GROUPS = 4 };

UB_INLINE void crypt(const struct serpent_schedule *schedule, uint8_t *out, const uint8_t *in,
                     size_t blocks, int groups, enum ub_direction direction) {
    for (; blocks > 0; blocks -= (size_t)groups * UB_VEC_WORDS) {
        group x[MAX_GROUPS];
        UB_UNROLL
        for (int g = 0; g < groups; g++) {
            UB_UNROLL
            for (int i = 0; i < 4; i++, in += UB_VEC_BYTES)
                x[g][0][i] = ub_vec_le32(ub_vec_load(in));
            ub_vec_transpose_words(x[g][0]);
        }
        run_rounds(x, groups, direction, schedule->keys[direction]);
        UB_UNROLL
        for (int g = 0; g < groups; g++) {
            ub_vec_transpose_words(x[g][0]);
            UB_UNROLL
            for (int i = 0; i < 4; i++, out += UB_VEC_BYTES)
                ub_vec_store(out, ub_vec_le32(x[g][0][i]));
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

#if !UB_AVX2
SERPENT_CRYPT(encrypt, quads) {
    crypt(schedule, out, in, blocks, 4, UB_ENCRYPT);
}

SERPENT_CRYPT(decrypt, quads) {
    crypt(schedule, out, in, blocks, 4, UB_DECRYPT);
}
#endif
