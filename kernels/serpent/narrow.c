/* The serial loop and the shortest messages, where latency is all that counts. */
#include "kernels/serpent/serpent.h"

#if UB_AVX512
/* Only vectors have three-input gates. At half width they are as quick as they get, and eight
 * blocks cost no more than one. */
typedef uint32_t word __attribute__((vector_size(32)));
#define WORD_GATE(a, b, c, table)                                                                  \
    ((word)_mm256_ternarylogic_epi32((__m256i)(a), (__m256i)(b), (__m256i)(c), table))
#else
typedef uint32_t word;
#endif
#include "kernels/serpent/gates.h"
#include "kernels/serpent/whole_words.h"
#if UB_AVX512
#include "kernels/serpent/circuits/ternary_shallow.h"
#else
#include "kernels/serpent/circuits/binary_shallow.h"
#endif
#include "kernels/serpent/rounds.h"

enum { GROUP_BLOCKS = sizeof(word) / 4 };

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
    const round_key *keys = ((const struct serpent_schedule *)schedule)->keys[UB_ENCRYPT];
    group x = {0};
    xor_block(x[0], state);
    for (; blocks > 0; blocks--, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        xor_block(x[0], in);
        run_rounds(&x, 1, UB_ENCRYPT, keys);
        store_block(out, x[0]);
    }
    store_block(state, x[0]);
}

#if UB_AVX512
/* Both move up to eight blocks, as two vectors of four. With four blocks or fewer the second mask
 * is empty, and its address repeats the first so as to stay inside the buffer. */
UB_INLINE void load_blocks(word x[4], const uint8_t *in, size_t blocks) {
    const uint32_t mask = _bzhi_u32(UINT32_MAX, 4 * (unsigned)blocks);
    const __m512i low = _mm512_maskz_loadu_epi32((__mmask16)mask, in);
    const __m512i high =
        _mm512_maskz_loadu_epi32((__mmask16)(mask >> 16), blocks > 4 ? in + 64 : in);
    const ub_vec first_words = {0, 4, 8, 12, 16, 20, 24, 28};
    UB_UNROLL
    for (unsigned i = 0; i < 4; i++)
        x[i] = (word)_mm512_castsi512_si256(
            _mm512_permutex2var_epi32(low, (__m512i)(first_words + i), high));
}

UB_INLINE __m512i join(word low, word high) {
    return _mm512_inserti64x4(_mm512_castsi256_si512((__m256i)low), (__m256i)high, 1);
}

UB_INLINE void store_blocks(uint8_t *out, const word x[4], size_t blocks) {
    const uint32_t mask = _bzhi_u32(UINT32_MAX, 4 * (unsigned)blocks);
    const __m512i x01 = join(x[0], x[1]), x23 = join(x[2], x[3]);
    const ub_vec first_blocks = {0, 8, 16, 24, 1, 9, 17, 25, 2, 10, 18, 26, 3, 11, 19, 27};
    _mm512_mask_storeu_epi32(out, (__mmask16)mask,
                             _mm512_permutex2var_epi32(x01, (__m512i)first_blocks, x23));
    if (blocks > 4)
        _mm512_mask_storeu_epi32(out + 64, (__mmask16)(mask >> 16),
                                 _mm512_permutex2var_epi32(x01, (__m512i)(first_blocks + 4), x23));
}
#endif

UB_INLINE void crypt(const struct serpent_schedule *schedule, uint8_t *out, const uint8_t *in,
                     size_t blocks, enum ub_direction direction) {
    for (size_t done = 0; done < blocks; done += GROUP_BLOCKS) {
        group x = {0};
#if UB_AVX512
        load_blocks(x[0], in + done * BLOCK_BYTES, ub_min(blocks - done, GROUP_BLOCKS));
        run_rounds(&x, 1, direction, schedule->keys[direction]);
        store_blocks(out + done * BLOCK_BYTES, x[0], ub_min(blocks - done, GROUP_BLOCKS));
#else
        xor_block(x[0], in + done * BLOCK_BYTES);
        run_rounds(&x, 1, direction, schedule->keys[direction]);
        store_block(out + done * BLOCK_BYTES, x[0]);
#endif
    }
}

SERPENT_CRYPT(encrypt, narrow) {
    crypt(schedule, out, in, blocks, UB_ENCRYPT);
}

SERPENT_CRYPT(decrypt, narrow) {
    crypt(schedule, out, in, blocks, UB_DECRYPT);
}
