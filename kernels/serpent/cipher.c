/* Serpent on one target. Nothing in it branches or indexes on a secret. */
#include "kernels/serpent/serpent.h"

#define KERNEL(verb, method, batch, min, prepare_function)                                         \
    {                                                                                              \
        .name = #method, .batch_blocks = (batch), .min_blocks = (min), .constant_time = true,      \
        .prepare = (prepare_function), .crypt = UB_FOR_TARGET(ub_serpent_##verb##_##method)        \
    }

// clang-format off
#if UB_AVX512
#define LADDER(verb)                                                                               \
    KERNEL(verb, quads, 64, 49, NULL),                                                             \
    KERNEL(verb, pairs, 32, 17, NULL),                                                             \
    KERNEL(verb, words, 16, 9, NULL),                                                              \
    KERNEL(verb, narrow, 1, 1, NULL)
#elif UB_AVX2
#define LADDER(verb)                                                                               \
    KERNEL(verb, sliced, 32, 18, ub_serpent_prepare_##verb),                                       \
    KERNEL(verb, pairs, 16, 9, NULL),                                                              \
    KERNEL(verb, words, 8, 2, NULL),                                                               \
    KERNEL(verb, narrow, 1, 1, NULL)
#else
#define LADDER(verb)                                                                               \
    KERNEL(verb, pairs, 8, 5, NULL),                                                               \
    KERNEL(verb, words, 4, 2, NULL),                                                               \
    KERNEL(verb, narrow, 1, 1, NULL)
#endif
// clang-format on

const struct ub_cipher UB_FOR_TARGET(ub_serpent) = {
    .block_bytes = BLOCK_BYTES,
    .schedule_bytes = UB_AVX2 ? sizeof(struct serpent_sliced_schedule)
                              : sizeof(struct serpent_schedule),
    .serial_schedule_bytes = sizeof(struct serpent_schedule),
    .constant_time = true,
    .set_key = ub_serpent_set_key,
    .chain = UB_FOR_TARGET(ub_serpent_chain),
    .kernels = {[UB_DECRYPT] = {LADDER(decrypt)}, [UB_ENCRYPT] = {LADDER(encrypt)}},
};
