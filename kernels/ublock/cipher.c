#include "kernels/ublock/kernels.h"
#include "kernels/ublock/lanes.h"

_Static_assert(sizeof(struct ublock_schedule) <= UBLOCK_MAX_SCHEDULE_BYTES, "as advertised");

#define KERNEL(name, batch, min, prepare, crypt)                                                   \
    { name, batch, min, true, prepare, crypt }
#define NARROW(name, bits, way) KERNEL(name, 1, 1, NULL, UBLOCK_NAME(bits, narrow_##way))

/* The x86 kernels take a fixed number of bytes, whatever the size of a block. */
#define BLOCKS(bits, bytes) ((8 * (bytes) + (bits)-1) / (bits))
#define DEEP(kernel, bits, way, batch_bytes, min_bytes)                                            \
    KERNEL(#kernel, BLOCKS(bits, batch_bytes), BLOCKS(bits, min_bytes),                            \
           UBLOCK_NAME(bits, prepare_##way), UBLOCK_NAME(bits, kernel##_##way))

#if UB_AVX512
#define LADDER(bits, way)                                                                          \
    DEEP(deep, bits, way, 1024, 640), DEEP(half, bits, way, 512, 144), NARROW("nibbles", bits, way)
#elif UB_AVX2
/* The nibbles are slower to decrypt than to encrypt. */
enum { MIN_DEEP_BYTES_encrypt = 176, MIN_DEEP_BYTES_decrypt = 144 };
#define LADDER(bits, way)                                                                          \
    DEEP(deep, bits, way, 512, (bits) == 128 ? MIN_DEEP_BYTES_##way : 160),                        \
        NARROW("nibbles", bits, way)
#else
#define SLICED(bits, way)                                                                          \
    KERNEL("sliced", 128, (bits) == 128 ? 128 : 81, NULL, UBLOCK_NAME(bits, deep_##way))
#define PACKED(bits, way)                                                                          \
    KERNEL("packed", BLOCKS(bits, 512), 3, UBLOCK_NAME(bits, prepare_packed),                      \
           UBLOCK_NAME(bits, packed_##way))
#define LADDER(bits, way) SLICED(bits, way), PACKED(bits, way), NARROW("scalar", bits, way)
#endif

#define CIPHER(bits)                                                                               \
    const struct ub_cipher UB_FOR_TARGET(ub_ublock##bits) = {                                      \
        .block_bytes = (bits) / 8,                                                                 \
        .schedule_bytes = sizeof(struct ublock_schedule),                                          \
        .constant_time = true,                                                                     \
        .set_key = UBLOCK_NAME(bits, set_key),                                                     \
        .chain = UBLOCK_NAME(bits, chain),                                                         \
        .kernels =                                                                                 \
            {[UB_DECRYPT] = {LADDER(bits, decrypt)}, [UB_ENCRYPT] = {LADDER(bits, encrypt)}},      \
    }

CIPHER(128);
CIPHER(256);
