/* The round on a tile in two AVX2 registers, one with the even rows and one with the odd. Each of
 * the four lanes meets one S-box. See narrow.h for the interface. */
#ifndef UB_KALYNA_TILE_AVX2_H
#define UB_KALYNA_TILE_AVX2_H

#include "kernels/kalyna/sbox.h"
#include "kernels/kalyna/tile.h"
#include "kernels/kalyna/transpose.h"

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
            terms[k] = settled(multiply_bytes(x.part[0], mix_factor(set, 2 * k - i)) ^
                               multiply_bytes(x.part[1], mix_factor(set, 2 * k + 1 - i)));
        const ub_u64v near = settled(key.part[i] ^ terms[0] ^
                                     __builtin_shufflevector(terms[2], terms[2], 1, 0, 3, 2));
        key.part[i] = settled(near ^ __builtin_shufflevector(terms[1], terms[1], 2, 3, 1, 0)) ^
                      __builtin_shufflevector(terms[3], terms[3], 3, 2, 0, 1);
    }
    return key;
}

UB_INLINE struct tile tile_diffuse(struct tile x, struct tile key, size_t bytes, unsigned columns,
                                   enum ub_direction direction) {
    (void)bytes;
    if (direction == UB_ENCRYPT)
        return mix_columns(shift_rows(x, columns, direction), key, tile_sboxes(direction));
    x = shift_rows(mix_columns(x, (struct tile){0}, tile_sboxes(direction)), columns, direction);
    return tile_xor(x, key);
}

#endif
