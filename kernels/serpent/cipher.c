#include "kernels/serpent/serpent.h"

#define KERNEL(verb, method, batch, min)                                                           \
    {                                                                                              \
        .name = #method, .batch_blocks = (batch), .min_blocks = (min), .constant_time = true,      \
        .crypt = UB_FOR_TARGET(ub_serpent_##verb##_##method)                                       \
    }

#define LADDER(verb)                                                                               \
    {                                                                                              \
        KERNEL(verb, pairs, 2 * UB_VEC_WORDS, UB_VEC_WORDS + 1),                                   \
            KERNEL(verb, words, UB_VEC_WORDS, 2), KERNEL(verb, serial, 1, 1)                       \
    }

const struct ub_cipher UB_FOR_TARGET(ub_serpent) = {
    .block_bytes = BLOCK_BYTES,
    .schedule_bytes = sizeof(struct serpent_schedule),
    .constant_time = true,
    .set_key = ub_serpent_set_key,
    .chain = UB_FOR_TARGET(ub_serpent_chain),
    .kernels = {[UB_DECRYPT] = LADDER(decrypt), [UB_ENCRYPT] = LADDER(encrypt)},
};
