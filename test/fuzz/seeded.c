/* Runs a fuzz target without libFuzzer, under any compiler, on inputs that are the same each time.
 * Usage: fuzz_TARGET COUNT */
#include "test/fuzz/fuzz.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    CHECK(argc == 2);
    for (uint64_t seed = strtoul(argv[1], NULL, 10); seed > 0; seed--) {
        uint8_t input[256];
        random_seed(seed * 0x9e3779b97f4a7c15);
        random_fill(input, sizeof input);
        LLVMFuzzerTestOneInput(input, random_below(sizeof input));
    }
    return 0;
}
