/* What gather.c and planes.c share: rounds.h on vectors, and the kernel's entry points. */
#ifndef UB_TWOFISH_VECTOR_H
#define UB_TWOFISH_VECTOR_H

#include "kernels/simd/simd.h"

typedef ub_vec word;
#include "kernels/twofish/rounds.h"

_Static_assert(MIN_WAYS *UB_VEC_WORDS == VECTOR_BLOCKS, "as cipher.c has it");

UB_INLINE void swap_layout(word x[4]) {
    ub_vec_transpose_words(x);
}

void TWOFISH(vector_encrypt)(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {
    crypt_blocks(schedule, UB_ENCRYPT, out, in, blocks);
}

void TWOFISH(vector_decrypt)(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {
    crypt_blocks(schedule, UB_DECRYPT, out, in, blocks);
}

#endif
