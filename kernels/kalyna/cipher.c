/* Kalyna's three block sizes. Everything is constant-time, on every tier. */
#include "kernels/kalyna/schedule.h"
#include "kernels/kalyna/wide.h"

/* The longest input on which the narrow kernel beats a padded batch of the wide one. */
enum { NARROW_MAX_BYTES = UB_GENERIC ? 160 : 128 };

#define DEFINE_KERNEL(method, direction, bits)                                                     \
    static void method##_##direction##_##bits(const void *schedule, uint8_t *out,                  \
                                              const uint8_t *in, size_t blocks) {                  \
        method##_crypt(schedule, out, in, blocks, (bits) / 64, direction);                         \
    }

#define KERNEL(method, direction, bits, batch, least)                                              \
    {                                                                                              \
        .name = #method, .batch_blocks = (batch), .min_blocks = (least), .constant_time = true,    \
        .crypt = method##_##direction##_##bits                                                     \
    }

#define LADDER(direction, bits)                                                                    \
    {                                                                                              \
        KERNEL(wide, direction, bits, 8 * WIDE_BYTES / (bits), 8 * NARROW_MAX_BYTES / (bits) + 1), \
            KERNEL(narrow, direction, bits, 1, 1)                                                  \
    }

#define DEFINE_CIPHER(bits)                                                                        \
    DEFINE_KERNEL(wide, UB_DECRYPT, bits)                                                          \
    DEFINE_KERNEL(wide, UB_ENCRYPT, bits)                                                          \
    DEFINE_KERNEL(narrow, UB_DECRYPT, bits)                                                        \
    DEFINE_KERNEL(narrow, UB_ENCRYPT, bits)                                                        \
    static void set_key##bits(void *schedule, const uint8_t *key, size_t key_bytes) {              \
        expand_key(schedule, key, key_bytes, (bits) / 64);                                         \
    }                                                                                              \
    static void chain##bits(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in, \
                            size_t blocks) {                                                       \
        narrow_chain(schedule, state, out, in, blocks, (bits) / 64);                               \
    }                                                                                              \
    const struct ub_cipher UB_FOR_TARGET(ub_kalyna##bits) = {                                      \
        .block_bytes = (bits) / 8,                                                                 \
        .schedule_bytes = sizeof(struct schedule),                                                 \
        .constant_time = true,                                                                     \
        .set_key = set_key##bits,                                                                  \
        .chain = chain##bits,                                                                      \
        .kernels = {LADDER(UB_DECRYPT, bits), LADDER(UB_ENCRYPT, bits)},                           \
    };

DEFINE_CIPHER(128)
DEFINE_CIPHER(256)
DEFINE_CIPHER(512)
