/* A vector holds the same word of 4, 8 or 16 blocks. */
#include "kernels/serpent/serpent.h"

typedef ub_vec word;
enum { MAX_COLUMNS = 2 };
#define XOR3 ub_vec_xor3
#if UB_AVX512
#define GATE UB_VEC_GATE
#include "kernels/serpent/circuits/ternary_small.h"
#else
#include "kernels/serpent/circuits/binary_small.h"
#endif
#include "kernels/serpent/whole_words.h"

#include "kernels/serpent/rounds.h"

UB_INLINE void crypt(const struct serpent_schedule *schedule, uint8_t *out, const uint8_t *in,
                     size_t blocks, int columns, enum ub_direction direction) {
    for (; blocks > 0; blocks -= (size_t)columns * UB_VEC_WORDS) {
        word x[MAX_COLUMNS][4];
        UB_UNROLL
        for (int c = 0; c < columns; c++) {
            UB_UNROLL
            for (int i = 0; i < 4; i++, in += UB_VEC_BYTES)
                x[c][i] = ub_vec_le32(ub_vec_load(in));
            ub_vec_transpose_words(x[c]);
        }
        run_rounds(x, columns, direction, schedule->keys[direction]);
        UB_UNROLL
        for (int c = 0; c < columns; c++) {
            ub_vec_transpose_words(x[c]);
            UB_UNROLL
            for (int i = 0; i < 4; i++, out += UB_VEC_BYTES)
                ub_vec_store(out, ub_vec_le32(x[c][i]));
        }
    }
}

#define DEFINE(name, columns, direction)                                                           \
    void UB_FOR_TARGET(name)(const void *schedule, uint8_t *out, const uint8_t *in,                \
                             size_t blocks) {                                                      \
        crypt(schedule, out, in, blocks, columns, direction);                                      \
    }
DEFINE(ub_serpent_encrypt_words, 1, UB_ENCRYPT)
DEFINE(ub_serpent_decrypt_words, 1, UB_DECRYPT)
DEFINE(ub_serpent_encrypt_pairs, 2, UB_ENCRYPT)
DEFINE(ub_serpent_decrypt_pairs, 2, UB_DECRYPT)
