#include "kernels/ublock/kernels.h"

#define NARROW(bits, name, crypt)                                                                  \
    { name, 1, 1, true, NULL, UBLOCK_NAME(bits, narrow_##crypt) }
#define PREPARED(bits, kernel, crypt, batch_bytes, min_bytes)                                      \
    {                                                                                              \
#kernel, (batch_bytes)*8 / (bits), (min_bytes)*8 / (bits), true,                           \
            UBLOCK_NAME(bits, kernel##_prepare), UBLOCK_NAME(bits, kernel##_##crypt)               \
    }

#if UB_GENERIC
#define LADDER(bits, crypt)                                                                        \
    { NARROW(bits, "scalar", crypt) }
#else
#define LADDER(bits, crypt)                                                                        \
    {                                                                                              \
        PREPARED(bits, planes, crypt, 8 * UB_VEC_BYTES, 4 * UB_VEC_BYTES),                         \
            NARROW(bits, "nibbles", crypt)                                                         \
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
