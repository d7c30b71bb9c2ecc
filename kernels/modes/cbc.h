#ifndef UB_CBC_H
#define UB_CBC_H

#include "kernels/modes/stream.h"

/* The second half of CBC decryption: XORs each decrypted block with the ciphertext block before
 * it, the first with `chain`, which then moves on. `out` may equal `ciphertext`. */
void ub_cbc_unchain(const struct ub_stream *stream, uint8_t *chain, uint8_t *out,
                    const uint8_t *decrypted, const uint8_t *ciphertext, size_t bytes);

#endif
