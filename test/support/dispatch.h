/* The provider's dispatch tables, for calls and arguments that EVP does not let through. */
#ifndef TEST_DISPATCH_H
#define TEST_DISPATCH_H

#include "provider/cipher.h"

/* One algorithm's functions, by number. An absent one is NULL. */
struct dispatch {
    void (*calls[32])(void);
};

/* `name` is the first name of an algorithm of the loaded provider. */
struct dispatch dispatch_for(int operation, const char *name);

#define CIPHER_CALL(dispatch, ID, type)                                                            \
    ((OSSL_FUNC_cipher_##type##_fn *)(dispatch).calls[OSSL_FUNC_CIPHER_##ID])
#define DIGEST_CALL(dispatch, ID, type)                                                            \
    ((OSSL_FUNC_digest_##type##_fn *)(dispatch).calls[OSSL_FUNC_DIGEST_##ID])

#endif
