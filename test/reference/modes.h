/* Plain models of the modes, over the plain ciphers, with their own reading of the names. */
#ifndef TEST_REFERENCE_MODES_H
#define TEST_REFERENCE_MODES_H

#include "test/reference/reference.h"
#include "test/support/vectors.h"

enum mode { ECB, CBC, CTR, CFB, OFB, CFB8, XTS, LRW, GCM };

/* What the manual says of a name. */
struct algorithm {
    const char *name;
    enum ub_cipher_id cipher;
    enum mode mode;
    bool dstu;         /* Kalyna */
    bool variable_key; /* then `key_bytes` is the default */
    bool pads;
    size_t block_bytes, key_bytes;
    size_t iv_bytes; /* the whole IV; GCM's default */
};

/* `name` is in capitals, and no alias. */
struct algorithm algorithm_named(const char *name);

/* All that a message is encrypted under. */
struct setup {
    struct algorithm algorithm;
    struct bytes key, iv, aad;
};

/* A whole message with no padding. `out` and `in` are disjoint. Only GCM writes `tag`. */
void reference_crypt(const struct setup *setup, bool encrypt, uint8_t *out, const uint8_t *in,
                     size_t length, uint8_t tag[16]);

/* Adds one, and wraps. */
void reference_increment(uint8_t *number, size_t length, bool big_endian);

/* Takes `in`, padded to whole blocks with zeros, into a GHASH sum. */
void reference_ghash_padded(uint8_t sum[16], const uint8_t h[16], const uint8_t *in, size_t length);

#endif
