/* Authenticated encryption of one message with uBlock in GCM, and its decryption.
 *
 *     cc seal.c -lcrypto -o seal
 *     seal MESSAGE
 */
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <string.h>

struct box {
    unsigned char iv[12], tag[16];
    unsigned char text[1024];
    int length;
};

/* Encrypts or decrypts the box in place. If decryption fails, its text must not be used. */
static int crypt_box(const EVP_CIPHER *cipher, const unsigned char *key, struct box *box,
                     int encrypt) {
    EVP_CIPHER_CTX *c = EVP_CIPHER_CTX_new();
    int made = 0;
    const int succeeded =
        c && EVP_CipherInit_ex2(c, cipher, key, box->iv, encrypt, NULL) &&
        EVP_CipherUpdate(c, box->text, &made, box->text, box->length) &&
        (encrypt || EVP_CIPHER_CTX_ctrl(c, EVP_CTRL_AEAD_SET_TAG, sizeof box->tag, box->tag) > 0) &&
        EVP_CipherFinal_ex(c, NULL, &made) &&
        (!encrypt || EVP_CIPHER_CTX_ctrl(c, EVP_CTRL_AEAD_GET_TAG, sizeof box->tag, box->tag) > 0);
    EVP_CIPHER_CTX_free(c);
    return succeeded;
}

int main(int argc, char **argv) {
    struct box box;
    if (argc != 2 || strlen(argv[1]) > sizeof box.text) {
        fprintf(stderr, "usage: seal MESSAGE, of up to %zu bytes\n", sizeof box.text);
        return 1;
    }
    box.length = (int)strlen(argv[1]);
    memcpy(box.text, argv[1], (size_t)box.length);

    OSSL_PROVIDER *ublock = OSSL_PROVIDER_try_load(NULL, "ublock", 1);
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, "UBLOCK-128-256-GCM", "provider=ublock");
    unsigned char key[32];
    /* An IV must never be used twice under one key. */
    const int succeeded = cipher && RAND_priv_bytes(key, sizeof key) > 0 &&
                          RAND_bytes(box.iv, sizeof box.iv) > 0 &&
                          crypt_box(cipher, key, &box, 1) && crypt_box(cipher, key, &box, 0);
    if (succeeded)
        printf("sealed and opened: %.*s\n", box.length, box.text);
    ERR_print_errors_fp(stderr);

    OPENSSL_cleanse(key, sizeof key);
    EVP_CIPHER_free(cipher);
    OSSL_PROVIDER_unload(ublock);
    return !succeeded;
}
