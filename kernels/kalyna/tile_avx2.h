/* The round on a tile in two AVX2 registers, one with the even rows and one with the odd. Each of
 * the four lanes meets one S-box. See narrow.h for what these functions do. */
#ifndef UB_KALYNA_TILE_AVX2_H
#define UB_KALYNA_TILE_AVX2_H

#include "kernels/kalyna/sbox.h"

UB_INLINE ub_u64v shuffle_lanes(ub_u64v x, uint64_t low, uint64_t high) {
    return (ub_u64v)ub_vec_shuffle((ub_vec)x, (ub_vec)(ub_u64v){low, high, low, high});
}

UB_INLINE ub_u64v swap_middle_words(ub_u64v x) {
    return __builtin_shufflevector(x, x, 0, 2, 1, 3);
}

UB_INLINE struct tile tile_enter(struct tile x) {
    /* Rows 0 4 1 5 of two columns, then rows 2 6 3 7. */
    UB_UNROLL
    for (unsigned i = 0; i < 2; i++) {
        x.part[i] = shuffle_lanes(x.part[i], 0x0d0509010c040800, 0x0f070b030e060a02);
        /* Rows 0 4 of four columns, then rows 1 5; the other lane likewise. */
        x.part[i] =
            shuffle_lanes(swap_middle_words(x.part[i]), 0x0b0a030209080100, 0x0f0e07060d0c0504);
    }
    const ub_vec left = (ub_vec)x.part[0], right = (ub_vec)x.part[1];
    return (struct tile){
        {(ub_u64v)ub_vec_zip_low32(left, right), (ub_u64v)ub_vec_zip_high32(left, right)}};
}

UB_INLINE struct tile tile_leave(struct tile x) {
    const ub_vec even = (ub_vec)x.part[0], odd = (ub_vec)x.part[1];
    /* Rows 0 1 and 4 5 of all columns, and rows 2 3 and 6 7 in the other lane. */
    const ub_vec top = ub_vec_zip_low8(even, odd), bottom = ub_vec_zip_high8(even, odd);
    const ub_vec halves[2] = {ub_vec_zip_low16(top, bottom), ub_vec_zip_high16(top, bottom)};
    UB_UNROLL
    for (unsigned i = 0; i < 2; i++)
        x.part[i] = shuffle_lanes(swap_middle_words((ub_u64v)halves[i]), 0x0b0a030209080100,
                                  0x0f0e07060d0c0504);
    return x;
}

UB_INLINE struct tile tile_substitute(struct tile x, size_t bytes, enum ub_direction direction) {
    (void)bytes;
    UB_UNROLL
    for (unsigned i = 0; i < 2; i++)
        x.part[i] = look_up((const uint8_t *)ub_kalyna_sbox_steps[tile_sboxes(direction)][i], false,
                            x.part[i]);
    return x;
}

UB_INLINE struct tile shift_rows(struct tile x, unsigned columns, enum ub_direction direction) {
    UB_UNROLL
    for (unsigned i = 0; i < 2; i++) {
        uint64_t s[4];
        UB_UNROLL
        for (unsigned word = 0; word < 4; word++)
            s[word] =
                word % 2 * 8 * EACH_BYTE +
                shift_sources(shift_distance(row_order(4 * i + word), columns, direction), columns);
        x.part[i] =
            (ub_u64v)ub_vec_shuffle((ub_vec)x.part[i], (ub_vec)(ub_u64v){s[0], s[1], s[2], s[3]});
    }
    return x;
}

UB_INLINE struct tile mix_columns(struct tile x, struct tile key, enum sbox_set set) {
    UB_UNROLL
    for (unsigned i = 0; i < 2; i++) {
        /* terms[k] still has to move up by 2k rows. */
        ub_u64v terms[4];
        UB_UNROLL
        for (unsigned k = 0; k < 4; k++)
            terms[k] = multiply_bytes(x.part[0], mix_factor(set, 2 * k - i)) ^
                       multiply_bytes(x.part[1], mix_factor(set, 2 * k + 1 - i));
        key.part[i] ^= terms[0] ^ __builtin_shufflevector(terms[2], terms[2], 1, 0, 3, 2);
        key.part[i] ^= __builtin_shufflevector(terms[1], terms[1], 2, 3, 1, 0) ^
                       __builtin_shufflevector(terms[3], terms[3], 3, 2, 0, 1);
    }
    return key;
}

UB_INLINE struct tile tile_diffuse(struct tile x, struct tile key, unsigned columns,
                                   enum ub_direction direction) {
    if (direction == UB_ENCRYPT)
        return mix_columns(shift_rows(x, columns, direction), key, tile_sboxes(direction));
    return shift_rows(mix_columns(x, key, tile_sboxes(direction)), columns, direction);
}

#endif
