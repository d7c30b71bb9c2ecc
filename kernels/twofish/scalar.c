/* Table look-ups in general registers, for serial modes, short input and the generic tier. */
#include <stdint.h>

typedef uint32_t word;
enum { GROUP_WORDS = 1, MAX_GROUPS = 2 };
#include "kernels/twofish/rounds.h"

/* g(x <<< 8 * rotation) */
UB_INLINE word g(const struct twofish_schedule *schedule, word x, int rotation) {
    word y[4];
    UB_UNROLL
    for (int j = 0; j < 4; j++)
        y[j] = schedule->tables[(j + rotation) % 4][x >> 8 * j & 0xff];
    return y[0] ^ y[3] ^ y[1] ^ y[2];
}

UB_INLINE struct half apply_g(const struct twofish_schedule *schedule, const struct half *x) {
    return (struct half){{g(schedule, x->first[0], 0)}, {g(schedule, x->second[0], 1)}};
}

UB_INLINE void swap_layout(word x[4]) {
    UB_UNROLL
    for (int i = 0; i < 4; i++)
        x[i] = ub_load_le32(&x[i]);
}

void TWOFISH(scalar_encrypt)(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {
    crypt_blocks(schedule, UB_ENCRYPT, out, in, blocks);
}

void TWOFISH(scalar_decrypt)(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {
    crypt_blocks(schedule, UB_DECRYPT, out, in, blocks);
}

void TWOFISH(chain)(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                    size_t blocks) {
    word block[4];
    memcpy(block, state, sizeof block);
    for (; blocks > 0; blocks--, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        UB_UNROLL
        for (size_t i = 0; i < 4; i++) {
            word text;
            memcpy(&text, in + 4 * i, sizeof text);
            block[i] ^= text;
        }
        crypt_groups(schedule, UB_ENCRYPT, (uint8_t *)block, (const uint8_t *)block, 1);
        memcpy(out, block, sizeof block);
    }
    memcpy(state, block, sizeof block);
}
