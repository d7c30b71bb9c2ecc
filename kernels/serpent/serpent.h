/* Serpent's key schedule, and the kernels that cipher.c arranges into a ladder. */
#ifndef UB_SERPENT_H
#define UB_SERPENT_H

#include "kernels/kernel.h"
#include "kernels/simd/simd.h"

enum { BLOCK_BYTES = 16, ROUNDS = 32, BOXES = 8 };

struct serpent_schedule {
    /* By direction. Every key but the first that a direction uses is added right after an S-box;
     * rounds.h says how they differ from the specification's. */
    uint32_t keys[2][ROUNDS + 1][1][4];
};

typedef void serpent_crypt(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks);

void ub_serpent_set_key(void *schedule, const uint8_t *key, size_t key_bytes);

/* serial.c */
void UB_FOR_TARGET(ub_serpent_chain)(const void *schedule, uint8_t *state, uint8_t *out,
                                     const uint8_t *in, size_t blocks);
serpent_crypt UB_FOR_TARGET(ub_serpent_encrypt_serial), UB_FOR_TARGET(ub_serpent_decrypt_serial);

/* words.c */
serpent_crypt UB_FOR_TARGET(ub_serpent_encrypt_words), UB_FOR_TARGET(ub_serpent_decrypt_words);
serpent_crypt UB_FOR_TARGET(ub_serpent_encrypt_pairs), UB_FOR_TARGET(ub_serpent_decrypt_pairs);

#endif
