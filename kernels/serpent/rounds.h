/* Serpent's rounds, for every kernel. The state is x[column][4]: a column is the four words that
 * meet in an S-box. Before including this file, a kernel defines
 *
 *   - `word`, a type with the Boolean operators, and MAX_COLUMNS;
 *   - SLICES, the number of columns over which the 32 bits of a Serpent word are spread;
 *   - `key_word`, a round key's word as it is stored, and load_key();
 *   - rotated() and shifted(), which give one column of x[..][i] <<< bits and of x[..][i] << bits;
 *   - the circuits, from circuits/.
 *
 * A circuit computes S(x) ^ S(0) ^ key, or the inverse of S(x) ^ S(0) and then ^ key. Leaving out
 * S(0) saves every NOT, and a key that follows the S-box can share a three-input gate with it.
 * The stored keys make up for both. With L the linear layer and K[i] from the specification:
 *
 *     decryption key i = K[i] ^ L(S(0) of round i - 1),     encryption key i = L^-1(that)
 *
 * Key 0 is K[0] itself, and key 32 has no L. */
#ifndef UB_SERPENT_ROUNDS_H
#define UB_SERPENT_ROUNDS_H

#include "kernels/serpent/serpent.h"

typedef key_word round_key[SLICES][4];

UB_INLINE void substitute(word x[4], int box, enum ub_direction direction, const word key[4]) {
    const word in[4] = {x[0], x[1], x[2], x[3]};
#define CASE(n)                                                                                    \
    case n:                                                                                        \
        direction == UB_ENCRYPT ? sbox##n(x, in, key) : inverse_sbox##n(x, in, key);               \
        break
    switch (box) {
        CASE(0);
        CASE(1);
        CASE(2);
        CASE(3);
        CASE(4);
        CASE(5);
        CASE(6);
        CASE(7);
    }
#undef CASE
}

UB_INLINE void substitute_columns(word x[][4], int columns, int box, enum ub_direction direction,
                                  const round_key key) {
    UB_UNROLL
    for (int c = 0; c < columns; c++) {
        const key_word *k = key[c % SLICES];
        const word loaded[4] = {load_key(k), load_key(k + 1), load_key(k + 2), load_key(k + 3)};
        substitute(x[c], box, direction, loaded);
    }
}

UB_INLINE void add_key(word x[][4], int columns, const round_key key) {
    UB_UNROLL
    for (int n = 0; n < 4 * columns; n++)
        x[n / 4][n % 4] ^= load_key(&key[n / 4 % SLICES][n % 4]);
}

/* X[i] <<<= bits */
UB_INLINE void rotate(word x[][4], int columns, int i, int bits) {
    word result[MAX_COLUMNS];
    UB_UNROLL
    for (int c = 0; c < columns; c++)
        result[c] = rotated(x, c, i, bits);
    UB_UNROLL
    for (int c = 0; c < columns; c++)
        x[c][i] = result[c];
}

/* The two halves of the linear layer, without their rotations. Each is its own inverse. */
UB_INLINE void mix_into_odd(word x[][4], int columns) {
    UB_UNROLL
    for (int c = 0; c < columns; c++) {
        x[c][1] = XOR3(x[c][1], x[c][0], x[c][2]);
        x[c][3] = XOR3(x[c][3], x[c][2], shifted(x, c, 0, 3));
    }
}

UB_INLINE void mix_into_even(word x[][4], int columns) {
    UB_UNROLL
    for (int c = 0; c < columns; c++) {
        x[c][0] = XOR3(x[c][0], x[c][1], x[c][3]);
        x[c][2] = XOR3(x[c][2], x[c][3], shifted(x, c, 1, 7));
    }
}

UB_INLINE void mix(word x[][4], int columns) {
    rotate(x, columns, 0, 13);
    rotate(x, columns, 2, 3);
    mix_into_odd(x, columns);
    rotate(x, columns, 1, 1);
    rotate(x, columns, 3, 7);
    mix_into_even(x, columns);
    rotate(x, columns, 0, 5);
    rotate(x, columns, 2, 22);
}

UB_INLINE void unmix(word x[][4], int columns) {
    rotate(x, columns, 2, 32 - 22);
    rotate(x, columns, 0, 32 - 5);
    mix_into_even(x, columns);
    rotate(x, columns, 3, 32 - 7);
    rotate(x, columns, 1, 32 - 1);
    mix_into_odd(x, columns);
    rotate(x, columns, 2, 32 - 3);
    rotate(x, columns, 0, 32 - 13);
}

UB_INLINE void run_rounds(word x[][4], int columns, enum ub_direction direction,
                          const round_key keys[ROUNDS + 1]) {
    const bool forward = direction == UB_ENCRYPT;
    const round_key *key = &keys[forward ? 0 : ROUNDS], *last = &keys[forward ? ROUNDS : 0];
    add_key(x, columns, *key);
    for (;;) {
        UB_UNROLL
        for (int i = 0; i < BOXES; i++) {
            if (i > 0)
                forward ? mix(x, columns) : unmix(x, columns);
            key += forward ? 1 : -1;
            substitute_columns(x, columns, forward ? i : BOXES - 1 - i, direction, *key);
        }
        if (key == last)
            return;
        forward ? mix(x, columns) : unmix(x, columns);
    }
}

#endif
