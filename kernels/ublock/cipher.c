#include "kernels/ublock/kernels.h"

#define LADDER(bits, crypt)                                                                        \
    {                                                                                              \
        { "scalar", 1, 1, true, NULL, UBLOCK_NAME(bits, narrow_##crypt) }                          \
    }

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
