/* Operands for byte shuffles; layout.h says what they act on. */
#ifndef UB_UBLOCK_TABLES_H
#define UB_UBLOCK_TABLES_H

#include "kernels/ublock/constants.h"

struct ublock_nibble_tables {
    _Alignas(16) uint8_t sbox[16];
    uint8_t inverse_sbox[16], times_two[16];
    uint8_t round_constants[UBLOCK_MAX_ROUNDS][16];
};

struct ublock_layout {
    _Alignas(32) uint8_t rotate[8][32]; /* by distance in nibbles */
    uint8_t permute[2][8][32];          /* by half and distance: a rotation, then PL or PR */
    uint8_t unpermute[2][32];
};

struct ublock_crossing {
    _Alignas(32) uint8_t enter[32];
    uint8_t leave[32];
    uint32_t forward[2][8], backward[2][8]; /* by half */
};

#pragma GCC visibility push(hidden)
extern const struct ublock_nibble_tables ub_ublock_nibble_tables;
extern const struct ublock_layout ub_ublock_layout128, ub_ublock_layout256,
    ub_ublock_layout256_crossed;
extern const struct ublock_crossing ub_ublock_crossing;
#pragma GCC visibility pop

#endif
