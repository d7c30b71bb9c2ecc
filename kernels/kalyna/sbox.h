/* The S-boxes in each tier's form. A lookup reads the whole table, whatever the indices. */
#ifndef UB_KALYNA_SBOX_H
#define UB_KALYNA_SBOX_H

#include "kernels/kalyna/field.h"

#if UB_AVX512
extern const uint8_t ub_kalyna_sboxes[SBOX_SETS][4][256];

#elif UB_AVX2
/* [set][box % 2][i] holds entries 16i to 16i + 15 of a box in the first lane and of box + 2 in the
 * second. Within each quarter of a box, an entry is XORed with the one 16 places before it. */
extern const uint8_t ub_kalyna_sbox_steps[SBOX_SETS][2][16][32];

/* Makes each use of a table read it afresh, where the compiler would share the loads and spill. */
UB_INLINE const void *hidden(const void *table) {
    __asm__ volatile("" : "+r"(table));
    return table;
}

/* Sixteen shuffles. Each gives zero where its index has gone negative, so the steps of a quarter
 * add up to the entry that the low six bits select; the top two bits select the quarter. */
UB_INLINE ub_u64v look_up(const uint8_t *steps, bool same_in_both_lanes, ub_u64v x) {
    steps = hidden(steps);
    __m256i quarters[4];
    ub_u8v index = (ub_u8v)x & every_byte(LOW_SIX_BITS);
    UB_UNROLL
    for (unsigned step = 0; step < 4; step++, index += every_byte(MINUS_SIXTEEN)) {
        UB_UNROLL
        for (unsigned i = 0; i < 4; i++) {
            const uint8_t *from = steps + 32 * (4 * i + step);
            const ub_vec table = same_in_both_lanes ? ub_vec_load_lane(from) : ub_vec_load(from);
            const __m256i found = (__m256i)ub_vec_shuffle(table, (ub_vec)index);
            quarters[i] = step == 0 ? found : (__m256i)settled((ub_u64v)(quarters[i] ^ found));
        }
    }
    const __m256i bit7 = (__m256i)x, bit6 = (__m256i)(x + x);
    return (ub_u64v)_mm256_blendv_epi8(_mm256_blendv_epi8(quarters[0], quarters[1], bit6),
                                       _mm256_blendv_epi8(quarters[2], quarters[3], bit6), bit7);
}

#else
/* By direction, for tiles. Byte b of every word of [low][high] is entry 16 * high + low of box b,
 * XORed with the entry before it unless `low` is zero. */
extern const ub_vec ub_kalyna_sbox_scan[2][16][16];

/* By direction and box, the scaled sets as circuits: bits[i] holds bit i of 128 bytes. */
extern void (*const ub_kalyna_sbox_circuits[2][4])(ub_u64v bits[8]);
#endif

#endif
