/* Blowfish on four or eight vectors of blocks. */
#include "kernels/simd/boxes/vector.h"

#include "kernels/blowfish/rounds.h"

#if UB_AVX512
void UB_FOR_TARGET(ub_blowfish_prepare)(void *schedule) {
    struct blowfish_schedule *s = schedule;
    for (int box = 0; box < 4; box++)
        ub_box_to_planes(s->planes.byte[box], s->boxes.word[box]);
    for (int direction = 0; direction < 2; direction++)
        for (int n = 0; n < BLOWFISH_SUBKEYS; n++) {
            const __m128i spread = _mm_setr_epi32(0, 0x01010101, 0x02020202, 0x03030303);
            const __m128i subkey = _mm_cvtsi32_si128((int)s->subkeys[direction][n]);
            _mm_storeu_si128((__m128i *)&s->subkey_planes[direction][4 * n],
                             _mm_shuffle_epi8(subkey, spread));
        }
}
#endif

UB_INLINE struct blowfish_key wide_key(const struct blowfish_schedule *s,
                                       enum ub_direction direction) {
#if UB_AVX512
    return (struct blowfish_key){&s->planes, s->subkey_planes[direction], 4};
#else
    return (struct blowfish_key){&s->boxes, s->subkeys[direction], 1};
#endif
}

UB_NOINLINE void crypt_x4(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                          enum ub_direction direction) {
    blowfish_ecb(wide_key(schedule, direction), out, in, blocks, 4);
}

UB_NOINLINE void crypt_x8(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                          enum ub_direction direction) {
    blowfish_ecb(wide_key(schedule, direction), out, in, blocks, 8);
}

UB_DEFINE_DIRECTIONS(, crypt_x4, UB_FOR_TARGET(ub_blowfish_encrypt_x4),
                     UB_FOR_TARGET(ub_blowfish_decrypt_x4))
UB_DEFINE_DIRECTIONS(, crypt_x8, UB_FOR_TARGET(ub_blowfish_encrypt_x8),
                     UB_FOR_TARGET(ub_blowfish_decrypt_x8))
