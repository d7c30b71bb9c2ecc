/* The compression function, for either word size. The including file first defines WORD_BITS,
 * `word`, ROUNDS, `rotations` and `constants`. */
#ifndef UB_BLAKE_COMPRESS_H
#define UB_BLAKE_COMPRESS_H

#include "kernels/blake/blake.h"
#include "kernels/kernel.h"
#include "kernels/simd/simd.h"

/* name32 or name64 */
#define SIZED(name) SIZED_AS(name, WORD_BITS)
#define SIZED_AS(name, bits) SIZED_EXPANDED(name, bits)
#define SIZED_EXPANDED(name, bits) name##bits

/* Each defines `lanes`, a word or a row of four, with load_lanes, opaque and run_rounds. */
#if UB_GENERIC
#include "kernels/blake/scalar.h"
#else
#include "kernels/blake/vector.h"
#endif

enum {
    BLOCK_BYTES = 16 * sizeof(word),
    PER_ROW = UB_GENERIC ? 4 : 1, /* how many `lanes` make a row of the 4 x 4 state */
};

ub_blake_compress_fn UB_FOR_TARGET(SIZED(ub_blake_compress));

void UB_FOR_TARGET(SIZED(ub_blake_compress))(union ub_blake_words *words, const uint8_t *in,
                                             size_t blocks, uint64_t counted) {
    word *const chain = words->SIZED(of);
    const word *const salt = chain + 8;
    lanes h[2 * PER_ROW], message[4 * PER_ROW];
    UB_UNROLL
    for (size_t i = 0; i < 2 * PER_ROW; i++)
        h[i] = load_lanes(chain, i);

    for (; blocks > 0; blocks--, in += BLOCK_BYTES, counted += BLOCK_BYTES) {
        const word low = (word)(counted << 3), high = (word)(counted >> (WORD_BITS - 3));
        const word counter[4] = {low, low, high, high};
        lanes v[4 * PER_ROW];
        UB_UNROLL
        for (size_t i = 0; i < PER_ROW; i++) {
            v[i] = h[i];
            v[PER_ROW + i] = h[PER_ROW + i];
            v[2 * PER_ROW + i] = load_lanes(salt, i) ^ load_lanes(constants, i);
            v[3 * PER_ROW + i] = load_lanes(counter, i) ^ load_lanes(constants + 4, i);
        }
        run_rounds(v, message, in);
        UB_UNROLL
        for (size_t i = 0; i < 2 * PER_ROW; i++)
            h[i] = opaque(h[i] ^ load_lanes(salt, i % PER_ROW) ^ v[2 * PER_ROW + i]) ^ v[i];
    }

    UB_UNROLL
    for (size_t i = 0; i < 2 * PER_ROW; i++)
        memcpy(chain + 4 / PER_ROW * i, &h[i], sizeof h[i]);
    ub_wipe(message, sizeof message);
}

#endif
