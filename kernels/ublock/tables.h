/* Operands for byte shuffles. */
#ifndef UB_UBLOCK_TABLES_H
#define UB_UBLOCK_TABLES_H

#include "kernels/ublock/constants.h"

struct ublock_nibble_tables {
    _Alignas(32) uint8_t rotate[8][32]; /* by distance in nibbles */
    uint8_t sbox[16], inverse_sbox[16], times_two[16];
    uint8_t round_constants[UBLOCK_MAX_ROUNDS][16];
};

/* See layout.h. */
struct ublock_layout {
    /* By half and by a rotation in nibbles, for those that nibbles.h uses. B is skewed. */
    _Alignas(32) uint8_t permute[2][8][32]; /* the rotation comes first */
    uint8_t unpermute[2][3][32];            /* the rotation comes last */
    uint8_t plain[2][2][32];                /* by direction and half */
};

/* See deep.h. Each shuffle fills 64 bytes, since broadcasting 16 takes an AMD core an operation. */
struct ublock_frame {
    _Alignas(64) uint8_t rotate[3][64]; /* by one, two and three bytes */
    uint8_t advance[64], retreat[64];   /* PR on B, into the next frame; and its inverse */
    uint8_t enter[64];                  /* from the natural order */
};

#pragma GCC visibility push(hidden)
extern const struct ublock_nibble_tables ub_ublock_nibble_tables;
extern const struct ublock_layout ub_ublock_layout128, ub_ublock_layout256;
extern const struct ublock_frame ub_ublock_frames128[8], ub_ublock_frames256[16];
#pragma GCC visibility pop

#endif
