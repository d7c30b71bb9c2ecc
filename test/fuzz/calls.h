/* Each makes calls until the input ends, on every target at once, and checks them on a model. */
#ifndef TEST_FUZZ_CALLS_H
#define TEST_FUZZ_CALLS_H

void fuzz_cipher_calls(void);
void fuzz_pipeline_calls(void);
void fuzz_digest_calls(void);

#endif
