/* The kernels of CAST5 and CAST6 for few blocks, and their ladders. */
#include "kernels/simd/boxes/scalar.h"

#include "kernels/cast/rounds.h"
#include "kernels/cast/wide.h"
#include "kernels/simd/simd.h"

UB_INLINE void chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                     size_t blocks, int block_words) {
    const size_t block_bytes = 4 * (size_t)block_words;
    ub_words x[CAST6_WORDS][UB_MAX_WAYS];
    ub_words_load(x, state, block_words, 1);
    for (size_t at = 0; at < blocks * block_bytes; at += block_bytes) {
        ub_words_absorb(x, in + at, block_words);
        cast(&ub_cast_boxes, schedule, UB_ENCRYPT, x, block_words, 1);
        ub_words_store(out + at, x, block_words, 1);
    }
    ub_words_store(state, x, block_words, 1);
}

static void cast5_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                        size_t blocks) {
    chain(schedule, state, out, in, blocks, CAST5_WORDS);
}

static void cast6_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                        size_t blocks) {
    chain(schedule, state, out, in, blocks, CAST6_WORDS);
}

UB_INLINE void cast5_4(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                       enum ub_direction direction) {
    cast_ecb(&ub_cast_boxes, schedule, out, in, blocks, direction, CAST5_WORDS, 4);
}
UB_DEFINE_DIRECTIONS(static, cast5_4, cast5_encrypt_4, cast5_decrypt_4)

UB_INLINE void cast5_1(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                       enum ub_direction direction) {
    cast_ecb(&ub_cast_boxes, schedule, out, in, blocks, direction, CAST5_WORDS, 1);
}
UB_DEFINE_DIRECTIONS(static, cast5_1, cast5_encrypt_1, cast5_decrypt_1)

UB_NOINLINE void cast6_4(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                         enum ub_direction direction) {
    cast_ecb(&ub_cast_boxes, schedule, out, in, blocks, direction, CAST6_WORDS, 4);
}
UB_DEFINE_DIRECTIONS(static, cast6_4, cast6_encrypt_4, cast6_decrypt_4)

UB_NOINLINE void cast6_1(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                         enum ub_direction direction) {
    cast_ecb(&ub_cast_boxes, schedule, out, in, blocks, direction, CAST6_WORDS, 1);
}
UB_DEFINE_DIRECTIONS(static, cast6_1, cast6_encrypt_1, cast6_decrypt_1)

#define LADDER(crypt)                                                                              \
    {                                                                                              \
        {                                                                                          \
            "x8",                                                                                  \
            8 * UB_VEC_WORDS,                                                                      \
            8 * UB_VEC_WORDS,                                                                      \
            UB_AVX512,                                                                             \
            NULL,                                                                                  \
            UB_FOR_TARGET(ub_##crypt##_x8)},                                                       \
            {"x4",                                                                                 \
             4 * UB_VEC_WORDS,                                                                     \
             UB_AVX512 ? 28 : 4 * UB_VEC_WORDS,                                                    \
             UB_AVX512,                                                                            \
             NULL,                                                                                 \
             UB_FOR_TARGET(ub_##crypt##_x4)},                                                      \
            {"scalar-4", 4, 3, false, NULL, crypt##_4},                                            \
            {"scalar-1", 1, 1, false, NULL, crypt##_1},                                            \
    }

const struct ub_cipher UB_FOR_TARGET(ub_cast5) = {
    .block_bytes = 4 * CAST5_WORDS,
    .schedule_bytes = sizeof(struct cast5_schedule),
    .set_key = ub_cast5_set_key,
    .chain = cast5_chain,
    .kernels = {[UB_DECRYPT] = LADDER(cast5_decrypt), [UB_ENCRYPT] = LADDER(cast5_encrypt)},
};

const struct ub_cipher UB_FOR_TARGET(ub_cast6) = {
    .block_bytes = 4 * CAST6_WORDS,
    .schedule_bytes = sizeof(struct cast6_schedule),
    .set_key = ub_cast6_set_key,
    .chain = cast6_chain,
    .kernels = {[UB_DECRYPT] = LADDER(cast6_decrypt), [UB_ENCRYPT] = LADDER(cast6_encrypt)},
};
