/* Blowfish and CAST5 beside the legacy provider's, over seeded random sequences of EVP calls:
 * every result and parameter must match. The sequences keep off the departures that
 * docs/usage.md lists. Usage: test_evp_legacy */
#include "test/support/evp.h"

#include <openssl/err.h>

enum { MAX_BYTES = 700 };

/* What a caller can see of one call. */
struct outcome {
    int result, written, key_length, iv_length, num;
    unsigned padding;
    unsigned long error;
    uint8_t out[MAX_BYTES + 8], iv[8], updated_iv[8];
};

enum action { INIT, UPDATE, FINAL, ONCE, PADDING, KEY_LENGTH, COPY, NUM, ACTION_COUNT };

struct call {
    enum action action;
    size_t number;
    bool with_key, with_iv;
    uint8_t data[MAX_BYTES];
};

static void act(EVP_CIPHER_CTX **context, const struct call *call, struct outcome *seen) {
    EVP_CIPHER_CTX *c = *context;
    const int number = (int)call->number;
    switch (call->action) {
    case INIT:
        seen->result =
            EVP_CipherInit_ex2(c, NULL, call->with_key ? call->data : NULL,
                               call->with_iv ? call->data + 200 : NULL, number % 3 - 1, NULL);
        break;
    case UPDATE:
        seen->result = EVP_CipherUpdate(c, seen->out, &seen->written, call->data, number);
        break;
    case FINAL:
        seen->result = EVP_CipherFinal_ex(c, seen->out, &seen->written);
        break;
    case ONCE:
        seen->result = EVP_Cipher(c, seen->out, call->data, (unsigned)number / 8 * 8 + 8);
        break;
    case PADDING:
        seen->result = EVP_CIPHER_CTX_set_padding(c, number % 2);
        break;
    case KEY_LENGTH:
        seen->result = EVP_CIPHER_CTX_set_key_length(c, 1 + number % 100);
        break;
    case COPY:
        *context = EVP_CIPHER_CTX_new();
        seen->result = EVP_CIPHER_CTX_copy(*context, c);
        EVP_CIPHER_CTX_free(c);
        break;
    default:
        seen->result = EVP_CIPHER_CTX_set_num(c, 0);
        break;
    }
}

static void observe(EVP_CIPHER_CTX **context, const struct call *call, struct outcome *seen) {
    memset(seen, 0, sizeof *seen);
    ERR_clear_error();
    act(context, call, seen);
    seen->error = ERR_get_error();
    seen->key_length = EVP_CIPHER_CTX_get_key_length(*context);
    seen->iv_length = EVP_CIPHER_CTX_get_iv_length(*context);
    seen->num = EVP_CIPHER_CTX_get_num(*context);
    CHECK(EVP_CIPHER_CTX_get_original_iv(*context, seen->iv, 8));
    CHECK(EVP_CIPHER_CTX_get_updated_iv(*context, seen->updated_iv, 8));
    CHECK(EVP_CIPHER_CTX_get_params(
        *context, (OSSL_PARAM[]){OSSL_PARAM_uint("padding", &seen->padding), OSSL_PARAM_END}));
}

static void compare_outcomes(const struct outcome *ours, const struct outcome *theirs) {
    CHECK(ours->result == theirs->result && ours->error == theirs->error);
    CHECK(ours->key_length == theirs->key_length && ours->iv_length == theirs->iv_length);
    CHECK(ours->written == theirs->written && ours->padding == theirs->padding);
    CHECK(ours->num == theirs->num);
    CHECK_BYTES(ours->out, theirs->out, sizeof ours->out);
    CHECK_BYTES(ours->iv, theirs->iv, 8);
    CHECK_BYTES(ours->updated_iv, theirs->updated_iv, 8);
}

static void compare_sequence(const char *name, EVP_CIPHER *const ciphers[2], int sequence) {
    EVP_CIPHER_CTX *contexts[2];
    for (int i = 0; i < 2; i++) {
        contexts[i] = EVP_CIPHER_CTX_new();
        CHECK(EVP_CipherInit_ex2(contexts[i], ciphers[i], NULL, NULL, sequence % 2, NULL));
    }
    bool damaged = false; /* bad padding leaves the legacy provider's buffer decrypted */
    for (int step = 0; step < 40; step++) {
        struct call call = {.action = random_below(2) ? (enum action)random_below(2)
                                                      : (enum action)random_below(ACTION_COUNT),
                            .number = random_below(random_below(2) ? 25 : MAX_BYTES - 8),
                            .with_key = random_below(2),
                            .with_iv = random_below(2)};
        call.action = damaged ? INIT : call.action;
        random_fill(call.data, sizeof call.data);
        describe("%s, sequence %d, step %d, action %d", name, sequence, step, call.action);
        struct outcome seen[2];
        for (int i = 0; i < 2; i++)
            observe(&contexts[i], &call, &seen[i]);
        compare_outcomes(&seen[0], &seen[1]);
        damaged = call.action == FINAL && !seen[0].result;
    }
    EVP_CIPHER_CTX_free(contexts[0]);
    EVP_CIPHER_CTX_free(contexts[1]);
}

static void require_alias(const char *alias, void *ours) {
    describe("%s", alias);
    CHECK(EVP_CIPHER_is_a(ours, alias));
}

static void compare_cipher(const char *name) {
    EVP_CIPHER *ours = EVP_CIPHER_fetch(library, name, NULL);
    EVP_CIPHER *theirs = EVP_CIPHER_fetch(NULL, name, "provider=legacy");
    CHECK(ours && theirs && EVP_CIPHER_names_do_all(theirs, require_alias, ours));
    CHECK(EVP_CIPHER_get_flags(ours) == EVP_CIPHER_get_flags(theirs));
    CHECK(EVP_CIPHER_get_nid(ours) == EVP_CIPHER_get_nid(theirs));
    CHECK(EVP_CIPHER_get_block_size(ours) == EVP_CIPHER_get_block_size(theirs));
    for (int sequence = 0; sequence < 300; sequence++)
        compare_sequence(name, (EVP_CIPHER *const[]){ours, theirs}, sequence);
    EVP_CIPHER_free(ours);
    EVP_CIPHER_free(theirs);
}

static OSSL_LIB_CTX *shared;

static void require_fetchable(const struct algorithm *algorithm) {
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(shared, algorithm->name, "provider=ublock");
    CHECK(cipher != NULL);
    EVP_CIPHER_free(cipher);
}

/* Names are shared within a library context, and a clash of aliases drops one side's cipher. */
static void check_side_by_side(bool legacy_first, const char *const *names, size_t count) {
    OSSL_PROVIDER *loaded[2];
    shared = OSSL_LIB_CTX_new();
    for (int i = 0; i < 2; i++) {
        const bool is_legacy = (i == 0) == legacy_first;
        CHECK(OSSL_PROVIDER_set_default_search_path(shared, is_legacy ? NULL : module_folder()));
        CHECK((loaded[i] = OSSL_PROVIDER_load(shared, is_legacy ? "legacy" : "ublock")));
        EVP_CIPHER_free(EVP_CIPHER_fetch(shared, "BF-CBC", NULL));
    }
    for_each_algorithm(require_fetchable);
    for (size_t i = 0; i < count; i++) {
        EVP_CIPHER *cipher = EVP_CIPHER_fetch(shared, names[i], "provider=legacy");
        CHECK(cipher != NULL);
        EVP_CIPHER_free(cipher);
    }
    CHECK(OSSL_PROVIDER_unload(loaded[0]) && OSSL_PROVIDER_unload(loaded[1]));
    OSSL_LIB_CTX_free(shared);
}

int main(void) {
    static const char *const names[] = {"BF-ECB",    "BF-CBC",    "BF-CFB",    "BF-OFB",
                                        "CAST5-ECB", "CAST5-CBC", "CAST5-CFB", "CAST5-OFB"};
    load_provider(NULL);
    OSSL_PROVIDER *legacy = OSSL_PROVIDER_load(NULL, "legacy");
    CHECK(legacy != NULL);
    for (size_t i = 0; i < UB_COUNT(names); i++)
        compare_cipher(names[i]);
    check_side_by_side(true, names, UB_COUNT(names));
    check_side_by_side(false, names, UB_COUNT(names));
    OSSL_PROVIDER_unload(legacy);
    return 0;
}
