/* Other libraries' ciphers, behind one signature. */
#ifndef TEST_PEERS_H
#define TEST_PEERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Crypto++. `cipher` is a name such as "KALYNA-256" and `mode` is "ECB", "CBC" or "CTR".
 * Returns false if the library lacks either. */
bool cryptopp_encrypt(const char *cipher, const char *mode, const uint8_t *key, size_t key_bytes,
                      const uint8_t *iv, uint8_t *out, const uint8_t *in, size_t length);

#ifdef __cplusplus
}
#endif

#endif
