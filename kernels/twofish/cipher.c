#include "kernels/twofish/twofish.h"

#define SCALAR_KERNEL(function)                                                                    \
    { .name = "scalar", .batch_blocks = 1, .min_blocks = 1, .crypt = TWOFISH(scalar_##function) }

#if UB_GENERIC
#define LADDER(function)                                                                           \
    { SCALAR_KERNEL(function) }
#else
enum { VECTOR_MIN_BLOCKS = UB_AVX512 ? 7 : UB_GATHER ? 5 : 10 };
#define LADDER(function)                                                                           \
    {                                                                                              \
        {.name = UB_GATHER ? "gather" : "planes",                                                  \
         .batch_blocks = VECTOR_BLOCKS,                                                            \
         .min_blocks = VECTOR_MIN_BLOCKS,                                                          \
         .constant_time = TWOFISH_PLANES,                                                          \
         .crypt = TWOFISH(vector_##function)},                                                     \
            SCALAR_KERNEL(function)                                                                \
    }
#endif

const struct ub_cipher UB_FOR_TARGET(ub_twofish) = {
    .block_bytes = BLOCK_BYTES,
    .schedule_bytes = sizeof(struct twofish_schedule),
    .constant_time = false, /* `chain` reads tables */
    .set_key = TWOFISH(set_key),
    .chain = TWOFISH(chain),
    .kernels = {[UB_DECRYPT] = LADDER(decrypt), [UB_ENCRYPT] = LADDER(encrypt)},
};
