/* Twofish as a struct ub_cipher, for each target. */
#include "kernels/twofish/twofish.h"

#define SCALAR(direction)                                                                          \
    { .name = "scalar", .batch_blocks = 1, .min_blocks = 1, .crypt = TWOFISH(scalar_##direction) }

/* One function serves every rung; a rung only says when a batch of its size pays. */
#define VECTOR(direction, label, batch, min)                                                       \
    {                                                                                              \
        .name = (label), .batch_blocks = (batch), .min_blocks = (min),                             \
        .constant_time = TWOFISH_PLANES, .crypt = TWOFISH(vector_##direction)                      \
    }

#if UB_AVX512
#define LADDER(direction)                                                                          \
    VECTOR(direction, "planes x4", 4 * VECTOR_BLOCKS, 74),                                         \
        VECTOR(direction, "planes x2", 2 * VECTOR_BLOCKS, 35),                                     \
        VECTOR(direction, "planes", VECTOR_BLOCKS, 9), SCALAR(direction)
#elif UB_GATHER
#define LADDER(direction)                                                                          \
    VECTOR(direction, "gather x2", 2 * VECTOR_BLOCKS, 11),                                         \
        VECTOR(direction, "gather", VECTOR_BLOCKS, 7), SCALAR(direction)
#elif UB_AVX2
#define LADDER(direction)                                                                          \
    VECTOR(direction, "planes x2", 2 * VECTOR_BLOCKS, 25),                                         \
        VECTOR(direction, "planes", VECTOR_BLOCKS, 10), SCALAR(direction)
#else
#define LADDER(direction) SCALAR(direction)
#endif

const struct ub_cipher UB_FOR_TARGET(ub_twofish) = {
    .block_bytes = BLOCK_BYTES,
    .schedule_bytes = sizeof(struct twofish_schedule),
    .constant_time = false, /* `chain` reads tables */
    .set_key = TWOFISH(set_key),
    .chain = TWOFISH(chain),
    .kernels = {[UB_DECRYPT] = {LADDER(decrypt)}, [UB_ENCRYPT] = {LADDER(encrypt)}},
};
