/* The Twofish schedule, and what each file of this folder gives to cipher.c. */
#ifndef UB_TWOFISH_H
#define UB_TWOFISH_H

#include "kernels/kernel.h"
#include "kernels/simd/simd.h"

/* Whether the vector kernel is planes.c. */
#define TWOFISH_PLANES (!UB_GENERIC && !UB_GATHER)

enum { BLOCK_BYTES = 16, ROUNDS = 16, SUBKEYS = 8 + 2 * ROUNDS };

struct twofish_schedule {
    /* g(x) is the XOR over j of tables[j][byte j of x]: the S-boxes and the MDS matrix in one. */
    _Alignas(UB_SCHEDULE_ALIGNMENT) uint32_t tables[4][256];
#if TWOFISH_PLANES
    /* The S-boxes alone, scaled as in mds.h and laid out as in lookup.h. */
    uint8_t boxes[4][256];
#endif
    uint32_t subkeys[SUBKEYS];
};

#define TWOFISH(name) UB_FOR_TARGET(ub_twofish_##name)

typedef void twofish_crypt_fn(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks);

/* schedule.c */
void TWOFISH(set_key)(void *schedule, const uint8_t *key, size_t key_bytes);

/* scalar.c */
twofish_crypt_fn TWOFISH(scalar_encrypt), TWOFISH(scalar_decrypt);
void TWOFISH(chain)(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                    size_t blocks);

/* gather.c or planes.c, whichever the target has.
 * Their batch is VECTOR_BLOCKS, and they run faster on two or four times as many. */
enum { VECTOR_BLOCKS = UB_GATHER ? UB_VEC_WORDS : 2 * UB_VEC_WORDS };
twofish_crypt_fn TWOFISH(vector_encrypt), TWOFISH(vector_decrypt);

#endif
