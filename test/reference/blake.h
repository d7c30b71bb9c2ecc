/* A slow, plain model of BLAKE, written straight from its specification. */
#ifndef TEST_REFERENCE_BLAKE_H
#define TEST_REFERENCE_BLAKE_H

#include <stddef.h>
#include <stdint.h>

/* `digest_bytes` and `salt` are as for ub_blake_init. */
void reference_blake(size_t digest_bytes, const uint8_t *salt, const uint8_t *message,
                     size_t length, uint8_t *digest);

#endif
