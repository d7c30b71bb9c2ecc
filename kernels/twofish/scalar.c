/* Table look-ups in general registers, for serial modes, short input and the generic tier. */
#include <stdint.h>

typedef uint32_t word;
enum { MIN_WAYS = 1, MAX_WAYS = 4, STEP_WAYS = 1 };
#include "kernels/twofish/rounds.h"

/* g(x <<< 8 * rotation) */
UB_INLINE word g(const struct twofish_schedule *schedule, word x, int rotation) {
    word y[4];
    UB_UNROLL
    for (int j = 0; j < 4; j++)
        y[j] = schedule->tables[(j + rotation) % 4][x >> 8 * j & 0xff];
    return y[0] ^ y[3] ^ y[1] ^ y[2];
}

UB_INLINE void apply_g(const struct twofish_schedule *schedule, word t0[], word t1[],
                       const word a[], const word b[], size_t ways) {
    UB_UNROLL
    for (size_t i = 0; i < ways; i++) {
        t0[i] = g(schedule, a[i], 0);
        t1[i] = g(schedule, b[i], 1);
    }
}

UB_INLINE void swap_layout(word x[4]) {
    UB_UNROLL
    for (int j = 0; j < 4; j++) {
        x[j] = ub_load_le32(&x[j]);
        /* Otherwise the compiler gathers the words into a vector, which takes longer. */
        __asm__("" : "+r"(x[j]));
    }
}

void TWOFISH(scalar_encrypt)(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {
    crypt_blocks(schedule, UB_ENCRYPT, out, in, blocks);
}

void TWOFISH(scalar_decrypt)(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {
    crypt_blocks(schedule, UB_DECRYPT, out, in, blocks);
}

void TWOFISH(chain)(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                    size_t blocks) {
    word x[4][MAX_WAYS], text[4][MAX_WAYS];
    load_ways(x, state, 1, BLOCK_BYTES);
    for (; blocks > 0; blocks--, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        load_ways(text, in, 1, BLOCK_BYTES);
        UB_UNROLL
        for (size_t j = 0; j < 4; j++)
            x[j][0] ^= text[j][0];
        run_cipher(schedule, UB_ENCRYPT, x, 1);
        store_ways(out, x, 1, BLOCK_BYTES);
    }
    store_ways(state, x, 1, BLOCK_BYTES);
}
