/* The schedule of one key, and the functions that cipher.c arranges into ladders. */
#ifndef UB_UBLOCK_KERNELS_H
#define UB_UBLOCK_KERNELS_H

#include "kernels/kernel.h"
#include "kernels/simd/simd.h"
#include "kernels/ublock/constants.h"

struct ublock_schedule {
    size_t rounds;
#if UB_GENERIC
    /* Big-endian words, the S-box's offset included in all keys but the first. */
    uint64_t words[UBLOCK_MAX_ROUNDS + 1][4];
    ub_vec slices[UBLOCK_MAX_ROUNDS + 1][8][4]; /* the same keys, for packed.c */
#else
    bool has_deep[2]; /* several kernels share those keys, and each asks for them */
    /* A struct nibble_keys of 32-byte vectors; uBlock-128 has its key in both lanes. */
    _Alignas(64) uint8_t nibbles[UBLOCK_MAX_ROUNDS + 1][2][32];
    /* By direction, round, place in the round and plane; see deep.h. */
    uint8_t deep[2][UBLOCK_MAX_ROUNDS + 1][4][4][16];
#endif
};

/* As in ub_ublock128_chain_avx2. */
#define UBLOCK_NAME(bits, name) UB_FOR_TARGET(ub_ublock##bits##_##name)

typedef void ublock_set_key_fn(void *schedule, const uint8_t *key, size_t key_bytes);
typedef void ublock_chain_fn(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                             size_t blocks);
typedef void ublock_prepare_fn(void *schedule);
typedef void ublock_crypt_fn(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks);

#define UBLOCK_DECLARE_CRYPT(bits, kernel)                                                         \
    ublock_crypt_fn UBLOCK_NAME(bits, kernel##_encrypt), UBLOCK_NAME(bits, kernel##_decrypt);
#define UBLOCK_DECLARE(bits)                                                                       \
    ublock_set_key_fn UBLOCK_NAME(bits, set_key);                                                  \
    ublock_chain_fn UBLOCK_NAME(bits, chain);                                                      \
    ublock_prepare_fn UBLOCK_NAME(bits, prepare_encrypt), UBLOCK_NAME(bits, prepare_decrypt);      \
    ublock_prepare_fn UBLOCK_NAME(bits, prepare_packed);                                           \
    UBLOCK_DECLARE_CRYPT(bits, packed)                                                             \
    UBLOCK_DECLARE_CRYPT(bits, narrow)                                                             \
    UBLOCK_DECLARE_CRYPT(bits, half)                                                               \
    UBLOCK_DECLARE_CRYPT(bits, deep)
UBLOCK_DECLARE(128)
UBLOCK_DECLARE(256)

/* Each of these specialises an inline function for a block size. */
#define UBLOCK_DEFINE_SERIAL(bits)                                                                 \
    void UBLOCK_NAME(bits, set_key)(void *schedule, const uint8_t *key, size_t key_bytes) {        \
        if ((bits) == 128 && key_bytes == 16)                                                      \
            set_key(16, 16, schedule, key);                                                        \
        else                                                                                       \
            set_key((bits) / 8, 32, schedule, key);                                                \
    }                                                                                              \
    void UBLOCK_NAME(bits, chain)(const void *schedule, uint8_t *state, uint8_t *out,              \
                                  const uint8_t *in, size_t blocks) {                              \
        chain((bits) / 8, schedule, state, out, in, blocks);                                       \
    }

#define UBLOCK_DEFINE_CRYPT(bits, kernel, function)                                                \
    void UBLOCK_NAME(bits, kernel##_encrypt)(const void *schedule, uint8_t *out,                   \
                                             const uint8_t *in, size_t blocks) {                   \
        function((bits) / 8, UB_ENCRYPT, schedule, out, in, blocks);                               \
    }                                                                                              \
    void UBLOCK_NAME(bits, kernel##_decrypt)(const void *schedule, uint8_t *out,                   \
                                             const uint8_t *in, size_t blocks) {                   \
        function((bits) / 8, UB_DECRYPT, schedule, out, in, blocks);                               \
    }

#endif
