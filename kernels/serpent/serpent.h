/* Serpent's key schedule, and the kernels that cipher.c arranges into a ladder. */
#ifndef UB_SERPENT_H
#define UB_SERPENT_H

#include "kernels/kernel.h"
#include "kernels/simd/simd.h"

enum { BLOCK_BYTES = 16, ROUNDS = 32, BOXES = 8 };

/* By direction. rounds.h says how these differ from the specification's round keys. */
struct serpent_schedule {
    uint32_t keys[2][ROUNDS + 1][4];
};

/* With AVX2, the same keys follow in the layout of sliced.c. */
enum { SERPENT_SLICES = 4 };
typedef uint16_t serpent_slice __attribute__((vector_size(16)));
struct serpent_sliced_schedule {
    struct serpent_schedule words;
    serpent_slice keys[2][ROUNDS + 1][4 * SERPENT_SLICES];
};

void ub_serpent_set_key(void *schedule, const uint8_t *key, size_t key_bytes);
void UB_FOR_TARGET(ub_serpent_chain)(const void *schedule, uint8_t *state, uint8_t *out,
                                     const uint8_t *in, size_t blocks);
void ub_serpent_prepare_encrypt(void *schedule);
void ub_serpent_prepare_decrypt(void *schedule);

/* The head of a kernel's function; `verb` is encrypt or decrypt. */
#define SERPENT_CRYPT(verb, method)                                                                \
    void UB_FOR_TARGET(ub_serpent_##verb##_##method)(const void *schedule, uint8_t *out,           \
                                                     const uint8_t *in, size_t blocks)

#define SERPENT_DECLARE(method)                                                                    \
    SERPENT_CRYPT(encrypt, method);                                                                \
    SERPENT_CRYPT(decrypt, method)
SERPENT_DECLARE(narrow);
SERPENT_DECLARE(words);
SERPENT_DECLARE(pairs);
SERPENT_DECLARE(quads);
SERPENT_DECLARE(sliced);

#endif
