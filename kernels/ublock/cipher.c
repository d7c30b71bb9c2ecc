#include "kernels/ublock/kernels.h"
#include "kernels/ublock/lanes.h"

_Static_assert(sizeof(struct ublock_schedule) <= UBLOCK_MAX_SCHEDULE_BYTES, "as advertised");

#define KERNEL(name, bits, function, batch, min, prepare)                                          \
    { name, batch, min, true, prepare, UBLOCK_NAME(bits, function) }

/* A vector kernel takes a fixed number of bytes, whatever the size of a block. */
#define DEEP(bits, kernel, crypt, batch_bytes, min128, min256)                                     \
    KERNEL(#kernel, bits, kernel##_##crypt, 8 * (batch_bytes) / (bits),                            \
           (bits) == 128 ? (min128) : (min256), UBLOCK_NAME(bits, prepare_##crypt))
#define NIBBLES(bits, crypt) KERNEL("nibbles", bits, narrow_##crypt, 1, 1, NULL)

#if UB_AVX512
#define LADDER(bits, crypt)                                                                        \
    {                                                                                              \
        DEEP(bits, deep, crypt, 1024, 41, 21), DEEP(bits, half, crypt, 512, 12, 6),                \
            NIBBLES(bits, crypt)                                                                   \
    }
#elif UB_AVX2
#define LADDER(bits, crypt)                                                                        \
    { DEEP(bits, deep, crypt, 512, 15, 5), NIBBLES(bits, crypt) }
#else
#define LADDER(bits, crypt)                                                                        \
    {                                                                                              \
        KERNEL("sliced", bits, deep_##crypt, 128, (bits) == 128 ? 13 : 16, NULL),                  \
            KERNEL("scalar", bits, narrow_##crypt, 1, 1, NULL)                                     \
    }
#endif

#define CIPHER(bits)                                                                               \
    const struct ub_cipher UB_FOR_TARGET(ub_ublock##bits) = {                                      \
        .block_bytes = (bits) / 8,                                                                 \
        .schedule_bytes = sizeof(struct ublock_schedule),                                          \
        .constant_time = true,                                                                     \
        .set_key = UBLOCK_NAME(bits, set_key),                                                     \
        .chain = UBLOCK_NAME(bits, chain),                                                         \
        .kernels = {[UB_DECRYPT] = LADDER(bits, decrypt), [UB_ENCRYPT] = LADDER(bits, encrypt)},   \
    }

CIPHER(128);
CIPHER(256);
