/* From this provider's names to libgcrypt's, for tests and benchmarks. */
#ifndef TEST_LIBGCRYPT_H
#define TEST_LIBGCRYPT_H

#include "test/reference/modes.h"

#include <gcrypt.h>

/* NULL if libgcrypt lacks the algorithm. */
gcry_cipher_hd_t libgcrypt_open(const struct algorithm *algorithm);
void libgcrypt_set_key(gcry_cipher_hd_t handle, const uint8_t *key, size_t key_bytes);
void libgcrypt_set_iv(gcry_cipher_hd_t handle, const struct algorithm *algorithm,
                      const uint8_t *iv);

#endif
