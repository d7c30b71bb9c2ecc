/* Reads vector files: stanzas of `Field = hex` lines, as in OpenSSL's evp_test. */
#ifndef TEST_VECTORS_H
#define TEST_VECTORS_H

#include <stddef.h>
#include <stdint.h>

struct bytes {
    uint8_t *data; /* NULL if the field is absent */
    size_t length;
};

struct vector {
    char cipher[64], digest[64]; /* one of the two is empty */
    struct bytes key, iv, aad, plaintext, ciphertext, tag, input, output, salt;
    size_t iterations; /* if not 0, the plaintext is encrypted this many times over */
};

/* The caller frees the result. */
struct bytes bytes_from_hex(const char *hex);

/* Calls `visit` on each stanza, after naming it with describe(). */
void for_each_vector(const char *path, void (*visit)(const struct vector *));

#endif
