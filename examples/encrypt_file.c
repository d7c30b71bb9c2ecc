/* Encrypts or decrypts standard input through EVP. Unlike `openssl enc`, it takes an IV as wide as
 * the block and, for Blowfish and CAST5, a key of any length.
 *
 *     cc encrypt_file.c -lcrypto -o encrypt_file
 *     encrypt_file encrypt|decrypt CIPHER KEY-HEX [IV-HEX] <in >out
 */
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Kalyna's largest block is twice EVP_MAX_BLOCK_LENGTH. */
enum { CHUNK_BYTES = 65536, MAX_BLOCK_BYTES = 64 };

static void require(int succeeded, const char *problem) {
    if (!succeeded) {
        fprintf(stderr, "encrypt_file: %s\n", problem);
        ERR_print_errors_fp(stderr);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    const int encrypt = argc > 1 && strcmp(argv[1], "encrypt") == 0;
    require((argc == 4 || argc == 5) && (encrypt || strcmp(argv[1], "decrypt") == 0),
            "usage: encrypt_file encrypt|decrypt CIPHER KEY-HEX [IV-HEX] <in >out");
    unsigned char key[256], iv[MAX_BLOCK_BYTES];
    size_t key_bytes = 0, iv_bytes = 0;
    require(OPENSSL_hexstr2buf_ex(key, sizeof key, &key_bytes, argv[3], 0) &&
                (argc == 4 || OPENSSL_hexstr2buf_ex(iv, sizeof iv, &iv_bytes, argv[4], 0)),
            "the key and the IV must be hexadecimal");

    /* The last argument keeps the default provider. */
    OSSL_PROVIDER *ublock = OSSL_PROVIDER_try_load(NULL, "ublock", 1);
    require(ublock != NULL, "cannot load ublock.so: install it, or set OPENSSL_MODULES");
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, argv[2], "provider=ublock");
    require(cipher != NULL, "no such cipher");
    require(EVP_CIPHER_get_mode(cipher) != EVP_CIPH_XTS_MODE &&
                EVP_CIPHER_get_mode(cipher) != EVP_CIPH_GCM_MODE,
            "XTS and GCM do not stream: see luks_sectors.py and seal.c");

    /* The lengths go in between the cipher and the key. */
    const OSSL_PARAM lengths[] = {OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, &key_bytes),
                                  OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, &iv_bytes),
                                  OSSL_PARAM_END};
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    require(context && EVP_CipherInit_ex2(context, cipher, NULL, NULL, encrypt, lengths) &&
                EVP_CipherInit_ex2(context, NULL, key, iv, encrypt, NULL),
            "the key or the IV does not suit this cipher");
    OPENSSL_cleanse(key, sizeof key);

    static unsigned char in[CHUNK_BYTES], out[CHUNK_BYTES + MAX_BLOCK_BYTES];
    for (size_t got = 1; got > 0;) {
        int made = 0;
        got = fread(in, 1, sizeof in, stdin);
        require(!ferror(stdin), "cannot read the input");
        require(got > 0 ? EVP_CipherUpdate(context, out, &made, in, (int)got)
                        : EVP_CipherFinal_ex(context, out, &made),
                "the cipher failed");
        require(fwrite(out, 1, (size_t)made, stdout) == (size_t)made, "cannot write the output");
    }
    require(fflush(stdout) == 0, "cannot write the output");

    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_free(cipher);
    OSSL_PROVIDER_unload(ublock);
    return EXIT_SUCCESS;
}
