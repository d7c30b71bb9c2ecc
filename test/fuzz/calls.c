/* The fuzz target for any sequence of calls. */
#include "test/fuzz/calls.h"

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input(data, size);
    const size_t kind = choose(16);
    if (kind < 12)
        fuzz_cipher_calls();
    else if (kind < 15)
        fuzz_pipeline_calls();
    else
        fuzz_digest_calls();
    return 0;
}
