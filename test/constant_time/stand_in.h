/* A "cipher" that XORs each block with the key. It takes few steps, hands extreme secrets on to
 * the modes unmixed, and has the 8-byte block that no constant-time cipher has. */
#ifndef TEST_STAND_IN_H
#define TEST_STAND_IN_H

#include "kernels/kernel.h"

const struct ub_cipher *stand_in_cipher(size_t block_bytes);

#endif
