#include "kernels/blake/blake.h"
#include "test/fuzz/calls.h"
#include "test/fuzz/fuzz.h"
#include "test/reference/blake.h"

#include <stdlib.h>

static EVP_MD_CTX *contexts[MAX_TARGETS];
static struct {
    size_t digest_bytes, length;
    bool open;
    uint8_t salt[UB_BLAKE_MAX_SALT_BYTES], message[4096];
} model;

static EVP_MD_CTX *context_of(size_t target, const char *call) {
    describe("BLAKE-%zu on %s, %s", 8 * model.digest_bytes, select_target(target), call);
    return contexts[target];
}

/* Returns whether the model takes the salt. The caller frees its bytes. */
static bool give_salt(OSSL_PARAM *param) {
    uint8_t salt[UB_BLAKE_MAX_SALT_BYTES + 2];
    const size_t wanted = model.digest_bytes > 32 ? 32 : 16;
    const size_t length = one_in(4) ? choose(sizeof salt) : wanted;
    choose_bytes(salt, length);
    *param = OSSL_PARAM_construct_octet_string("salt", exact_copy(salt, length), length);
    if (!model.open || model.length > 0 || length != wanted)
        return false;
    memcpy(model.salt, salt, length);
    return true;
}

static void init(void) {
    const size_t which = choose(DIGEST_COUNT);
    OSSL_PARAM params[2] = {0};
    model.digest_bytes = digests[which].bytes;
    model.length = 0;
    model.open = true;
    memset(model.salt, 0, sizeof model.salt);
    model.open = !one_in(3) || give_salt(params);
    for (size_t t = 0; t < target_count; t++) {
        EVP_MD_CTX *context = context_of(t, "init");
        EVP_MD *md = EVP_MD_fetch(library, digests[which].name, NULL);
        CHECK_OUTCOME(EVP_DigestInit_ex2(context, md, params), model.open);
        EVP_MD_free(md);
    }
    free(params->data);
}

static void set_salt(void) {
    OSSL_PARAM params[2] = {0};
    const bool taken = give_salt(params);
    for (size_t t = 0; t < target_count; t++)
        CHECK_OUTCOME(EVP_MD_CTX_set_params(context_of(t, "salt"), params), taken);
    free(params->data);
}

static void pass_data(void) {
    const size_t length = choose_length(sizeof model.message - model.length);
    choose_bytes(model.message + model.length, length);
    uint8_t *in = one_in(16) ? NULL : exact_copy(model.message + model.length, length);
    const bool succeeds = length == 0 || (model.open && in);
    model.length += succeeds ? length : 0;
    for (size_t t = 0; t < target_count; t++)
        CHECK_OUTCOME(EVP_DigestUpdate(context_of(t, "update"), in, length), succeeds);
    free(in);
}

static void end_message(void) {
    static const uint8_t zeros[UB_BLAKE_MAX_DIGEST_BYTES];
    uint8_t want[UB_BLAKE_MAX_DIGEST_BYTES] = {0};
    if (model.open)
        reference_blake(model.digest_bytes, model.salt, model.message, model.length, want);
    for (size_t t = 0; t < target_count; t++) {
        uint8_t *got = exact_copy(zeros, model.digest_bytes);
        unsigned length = 0;
        CHECK_OUTCOME(EVP_DigestFinal_ex(context_of(t, "final"), got, &length), model.open);
        CHECK(!model.open || length == model.digest_bytes);
        CHECK_BYTES(got, want, model.digest_bytes);
        free(got);
    }
    model.open = false;
}

static void go_on_with_copy(void) {
    for (size_t t = 0; t < target_count; t++) {
        EVP_MD_CTX *copy = EVP_MD_CTX_new();
        CHECK(EVP_MD_CTX_copy_ex(copy, context_of(t, "copy")));
        EVP_MD_CTX_free(contexts[t]);
        contexts[t] = copy;
    }
}

void fuzz_digest_calls(void) {
    static void (*const steps[])(void) = {pass_data, pass_data, pass_data,      end_message,
                                          init,      set_salt,  go_on_with_copy};
    for (size_t t = 0; t < target_count; t++)
        contexts[t] = EVP_MD_CTX_new();
    init();
    while (input_left())
        steps[choose(UB_COUNT(steps))]();
    end_message();
    for (size_t t = 0; t < target_count; t++)
        EVP_MD_CTX_free(contexts[t]);
}
