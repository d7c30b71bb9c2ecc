/* CAST5 and CAST6 on four or eight vectors of blocks. */
#include "kernels/simd/boxes/vector.h"

#include "kernels/cast/rounds.h"
#include "kernels/cast/wide.h"

#if UB_AVX512
#define BOXES (&ub_cast_planes)
#else
#define BOXES (&ub_cast_boxes)
#endif

UB_INLINE void cast5_x4(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                        enum ub_direction direction) {
    cast_ecb(BOXES, schedule, out, in, blocks, direction, CAST5_WORDS, 4);
}
UB_DEFINE_DIRECTIONS(, cast5_x4, UB_FOR_TARGET(ub_cast5_encrypt_x4),
                     UB_FOR_TARGET(ub_cast5_decrypt_x4))

UB_INLINE void cast5_x8(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                        enum ub_direction direction) {
    cast_ecb(BOXES, schedule, out, in, blocks, direction, CAST5_WORDS, 8);
}
UB_DEFINE_DIRECTIONS(, cast5_x8, UB_FOR_TARGET(ub_cast5_encrypt_x8),
                     UB_FOR_TARGET(ub_cast5_decrypt_x8))

UB_NOINLINE void cast6_x4(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                          enum ub_direction direction) {
    cast_ecb(BOXES, schedule, out, in, blocks, direction, CAST6_WORDS, 4);
}
UB_DEFINE_DIRECTIONS(, cast6_x4, UB_FOR_TARGET(ub_cast6_encrypt_x4),
                     UB_FOR_TARGET(ub_cast6_decrypt_x4))

UB_NOINLINE void cast6_x8(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                          enum ub_direction direction) {
    cast_ecb(BOXES, schedule, out, in, blocks, direction, CAST6_WORDS, 8);
}
UB_DEFINE_DIRECTIONS(, cast6_x8, UB_FOR_TARGET(ub_cast6_encrypt_x8),
                     UB_FOR_TARGET(ub_cast6_decrypt_x8))
