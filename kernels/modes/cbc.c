/* ECB and CBC: NIST SP 800-38A. */
#include "kernels/modes/cbc.h"

static void crypt_ecb(struct ub_stream *stream, uint8_t *out, const uint8_t *in, size_t bytes) {
    ub_stream_ecb(stream, stream->direction, out, in, bytes);
}

const struct ub_mode ub_mode_ecb = {.blockwise = true, .pads = true, .crypt = crypt_ecb};

void ub_cbc_unchain(const struct ub_stream *stream, uint8_t *chain, uint8_t *out,
                    const uint8_t *decrypted, const uint8_t *ciphertext, size_t bytes) {
    const size_t block_bytes = stream->block_bytes, rest = bytes - block_bytes;
    uint8_t last[UB_MAX_BLOCK_BYTES];
    ub_block_copy(last, ciphertext + rest, block_bytes);
    if (rest > 0)
        stream->loops->xor_backward(out + block_bytes, decrypted + block_bytes, ciphertext, rest);
    ub_xor(out, decrypted, chain, block_bytes);
    ub_block_copy(chain, last, block_bytes);
}

static void crypt_cbc(struct ub_stream *stream, uint8_t *out, const uint8_t *in, size_t bytes) {
    if (stream->direction == UB_ENCRYPT) {
        ub_stream_chain(stream, stream->at.chain, out, in, bytes);
        return;
    }
    for (size_t at = 0; at < bytes; at += UB_CHUNK_BYTES) {
        const size_t chunk = ub_min(bytes - at, UB_CHUNK_BYTES);
        ub_stream_ecb(stream, UB_DECRYPT, stream->masks, in + at, chunk);
        ub_cbc_unchain(stream, stream->at.chain, out + at, stream->masks, in + at, chunk);
    }
}

const struct ub_mode ub_mode_cbc = {.blockwise = true, .pads = true, .crypt = crypt_cbc};
