/* One block at a time, where latency is all that counts. */
#include "kernels/serpent/serpent.h"

enum { MAX_COLUMNS = 1 };
#if UB_AVX512
/* Only vector registers have three-input gates. */
typedef uint32_t word __attribute__((vector_size(16)));
#define GATE(a, b, c, table)                                                                       \
    ((word)_mm_ternarylogic_epi32((__m128i)(a), (__m128i)(b), (__m128i)(c), table))
#define XOR3(a, b, c) GATE(a, b, c, 0x96)
#include "kernels/serpent/circuits/ternary_shallow.h"
#else
typedef uint32_t word;
#define XOR3(a, b, c) ((a) ^ (b) ^ (c))
#include "kernels/serpent/circuits/binary_shallow.h"
#endif
#include "kernels/serpent/whole_words.h"

#include "kernels/serpent/rounds.h"

UB_INLINE void xor_block(word x[4], const uint8_t *in) {
    UB_UNROLL
    for (int i = 0; i < 4; i++)
        x[i] ^= ub_load_le32(in + 4 * i);
}

UB_INLINE void store_block(uint8_t *out, const word x[4]) {
    UB_UNROLL
    for (int i = 0; i < 4; i++) {
        uint32_t first;
        memcpy(&first, &x[i], sizeof first);
        ub_store_le32(out + 4 * i, first);
    }
}

void UB_FOR_TARGET(ub_serpent_chain)(const void *schedule, uint8_t *state, uint8_t *out,
                                     const uint8_t *in, size_t blocks) {
    const struct serpent_schedule *s = schedule;
    word x[1][4] = {0};
    xor_block(x[0], state);
    for (; blocks > 0; blocks--, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        xor_block(x[0], in);
        run_rounds(x, 1, UB_ENCRYPT, s->keys[UB_ENCRYPT]);
        store_block(out, x[0]);
    }
    store_block(state, x[0]);
}

UB_INLINE void crypt(const struct serpent_schedule *schedule, uint8_t *out, const uint8_t *in,
                     size_t blocks, enum ub_direction direction) {
    for (; blocks > 0; blocks--, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        word x[1][4] = {0};
        xor_block(x[0], in);
        run_rounds(x, 1, direction, schedule->keys[direction]);
        store_block(out, x[0]);
    }
}

void UB_FOR_TARGET(ub_serpent_encrypt_serial)(const void *schedule, uint8_t *out, const uint8_t *in,
                                              size_t blocks) {
    crypt(schedule, out, in, blocks, UB_ENCRYPT);
}

void UB_FOR_TARGET(ub_serpent_decrypt_serial)(const void *schedule, uint8_t *out, const uint8_t *in,
                                              size_t blocks) {
    crypt(schedule, out, in, blocks, UB_DECRYPT);
}
