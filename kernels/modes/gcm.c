/* GCM: NIST SP 800-38D. `at.pending` holds what GHASH has yet to take. */
#include "kernels/modes/gcm.h"

#include "kernels/modes/ctr.h"
#include "kernels/modes/ghash.h"
#include "kernels/modes/registers.h"

enum { BLOCK = 16, SHORT_TEXT_BYTES = 1024 };
static const uint64_t max_text_bytes = ((uint64_t)1 << 36) - 32;
static const uint64_t max_aad_bytes = ((uint64_t)1 << 61) - 1;

struct gcm {
    struct ub_ghash_key key;
    const struct ub_ghash *ghash;
    uint64_t sum[2];
    uint64_t aad_bytes;
    uint8_t tag[BLOCK]; /* E(J0) until the message ends */
    uint8_t expected_tag[BLOCK];
    size_t expected_tag_bytes;
    enum { AWAITING_DATA, IN_AAD, IN_TEXT, TAGGED } stage;
};

static void set_key(struct ub_stream *stream, const uint8_t *key, size_t key_bytes) {
    struct gcm *gcm = stream->state;
    uint8_t *h = memset(stream->staging, 0, BLOCK);
    ub_key_set(&stream->key, key, key_bytes);
    ub_stream_ecb(stream, UB_ENCRYPT, h, h, BLOCK);

    /* POLYVAL's key is H * x. */
    const uint64_t high = ub_load_be64(h), low = ub_load_be64(h + 8), top = high >> 63;
    uint64_t *power = gcm->key.powers[UB_GHASH_POWERS - 1];
    power[0] = low << 1 ^ top;
    power[1] = (high << 1 | low >> 63) ^ (ub_opaque(-top) & 0xc200000000000000);
    gcm->ghash = ub_ghash_for(&stream->cpu);
    gcm->key.known_powers = 0;
}

static void hash(struct ub_stream *stream, const uint8_t *in, size_t bytes) {
    struct gcm *gcm = stream->state;
    struct ub_position *at = &stream->at;
    for (size_t piece; bytes > 0; in += piece, bytes -= piece) {
        piece = ub_round_down(bytes, BLOCK);
        if (piece > 0 && at->partial == 0) {
            gcm->ghash->absorb(&gcm->key, gcm->sum, in, piece / BLOCK);
            continue;
        }
        piece = ub_min(bytes, BLOCK - at->partial);
        memcpy(at->pending + at->partial, in, piece);
        at->partial = (at->partial + piece) % BLOCK;
        if (at->partial == 0)
            gcm->ghash->absorb(&gcm->key, gcm->sum, at->pending, 1);
    }
}

static void hash_padding(struct ub_stream *stream) {
    static const uint8_t zeros[BLOCK];
    hash(stream, zeros, -stream->at.partial % BLOCK);
}

/* Hashes the two lengths, writes the result and starts a new sum. */
static void finish_hash(struct ub_stream *stream, uint8_t *out, uint64_t aad_bytes,
                        uint64_t text_bytes) {
    struct gcm *gcm = stream->state;
    hash_padding(stream);
    ub_store_be64(out, 8 * aad_bytes);
    ub_store_be64(out + 8, 8 * text_bytes);
    hash(stream, out, BLOCK);
    ub_store_be64(out, gcm->sum[1]);
    ub_store_be64(out + 8, gcm->sum[0]);
    gcm->sum[0] = gcm->sum[1] = 0;
}

/* Put off until data comes, because key and IV may arrive in either order. */
static void begin_message(struct ub_stream *stream) {
    struct gcm *gcm = stream->state;
    uint8_t *counter = stream->at.chain;
    if (gcm->stage != AWAITING_DATA)
        return;
    if (stream->iv_bytes == UB_GCM_USUAL_IV_BYTES) {
        ub_store_be32(counter + UB_GCM_USUAL_IV_BYTES, 1);
    } else {
        hash(stream, stream->iv, stream->iv_bytes);
        finish_hash(stream, counter, 0, stream->iv_bytes);
    }
    gcm->stage = IN_AAD;
}

/* The first block of keystream masks the tag. A short text shares its batch. */
static void begin_text(struct ub_stream *stream, size_t bytes) {
    struct gcm *gcm = stream->state;
    if (gcm->stage == IN_TEXT)
        return;
    begin_message(stream);
    hash_padding(stream);
    ub_ctr_make_keystream(stream, BLOCK + (bytes < SHORT_TEXT_BYTES ? bytes : 0));
    memcpy(gcm->tag, stream->masks, BLOCK);
    stream->keystream.used = BLOCK;
    gcm->stage = IN_TEXT;
}

/* A start that brings nothing new leaves the message as it is: callers use it to pass the tag. */
static enum ub_status start(struct ub_stream *stream, struct ub_news news) {
    struct gcm *gcm = stream->state;
    if (news.iv) {
        ub_stream_rewind(stream);
        stream->keystream.used = stream->keystream.made = 0;
        gcm->sum[0] = gcm->sum[1] = gcm->aad_bytes = 0;
        gcm->stage = AWAITING_DATA;
    } else if ((news.key || news.direction) && gcm->stage != AWAITING_DATA) {
        stream->iv_spent = true;
    }
    return UB_OK;
}

enum ub_status ub_gcm_add_aad(struct ub_stream *stream, const uint8_t *in, size_t bytes) {
    struct gcm *gcm = stream->state;
    const enum ub_status status = ub_stream_check_ready(stream);
    if (status != UB_OK || bytes == 0)
        return status;
    if (!in)
        return UB_NULL_BUFFER;
    if (!stream->has_iv)
        return UB_NO_IV;
    if (gcm->stage == IN_TEXT)
        return UB_LATE_AAD;
    if (bytes > max_aad_bytes - gcm->aad_bytes)
        return UB_MESSAGE_TOO_LONG;
    begin_message(stream);
    hash(stream, in, bytes);
    gcm->aad_bytes += bytes;
    ub_clear_registers(&stream->cpu);
    return UB_OK;
}

static enum ub_status admit(const struct ub_stream *stream, size_t bytes) {
    if (!stream->has_iv)
        return UB_NO_IV;
    return bytes > max_text_bytes - stream->streamed ? UB_MESSAGE_TOO_LONG : UB_OK;
}

static void crypt_gcm(struct ub_stream *stream, uint8_t *out, const uint8_t *in, size_t bytes) {
    begin_text(stream, bytes);
    for (size_t at = 0; at < bytes; at += UB_CHUNK_BYTES) {
        const size_t chunk = ub_min(bytes - at, UB_CHUNK_BYTES);
        if (stream->direction == UB_DECRYPT)
            hash(stream, in + at, chunk);
        ub_ctr_crypt(stream, out + at, in + at, chunk);
        if (stream->direction == UB_ENCRYPT)
            hash(stream, out + at, chunk);
    }
}

static enum ub_status finish(struct ub_stream *stream) {
    struct gcm *gcm = stream->state;
    const size_t expected_bytes = gcm->expected_tag_bytes;
    if (!stream->has_iv)
        return UB_NO_IV;
    if (stream->direction == UB_DECRYPT && expected_bytes == 0)
        return UB_NO_TAG;
    begin_text(stream, 0);
    finish_hash(stream, stream->staging, gcm->aad_bytes, stream->streamed);
    ub_xor(gcm->tag, gcm->tag, stream->staging, BLOCK);
    stream->iv_spent = true;
    gcm->expected_tag_bytes = 0;
    if (stream->direction == UB_DECRYPT)
        return ub_secrets_equal(gcm->tag, gcm->expected_tag, expected_bytes) ? UB_OK : UB_WRONG_TAG;
    gcm->stage = TAGGED;
    return UB_OK;
}

void ub_gcm_expect_tag(struct ub_stream *stream, const uint8_t *tag, size_t bytes) {
    struct gcm *gcm = stream->state;
    if (bytes > 0)
        memcpy(gcm->expected_tag, tag, bytes);
    gcm->expected_tag_bytes = bytes;
}

size_t ub_gcm_tag_bytes(const struct ub_stream *stream) {
    const struct gcm *gcm = stream->state;
    return gcm->expected_tag_bytes > 0 ? gcm->expected_tag_bytes : UB_GCM_MAX_TAG_BYTES;
}

const uint8_t *ub_gcm_tag(const struct ub_stream *stream) {
    const struct gcm *gcm = stream->state;
    return gcm->stage == TAGGED ? gcm->tag : NULL;
}

const struct ub_mode ub_mode_gcm = {
    .counter = UB_COUNTER_GCM,
    .state_bytes = sizeof(struct gcm),
    .crypt = crypt_gcm,
    .set_key = set_key,
    .start = start,
    .admit = admit,
    .finish = finish,
};
