/* What a provider adds to the start of a process that has already used the default one. It can be
 * timed only once in each. Prints rows for report.py. Usage: bench_load ublock|legacy */
#include "bench/timer.h"
#include "test/support/evp.h"

int main(int argc, char **argv) {
    describe("usage: bench_load ublock|legacy");
    CHECK(argc == 2);
    CHECK(OSSL_PROVIDER_load(NULL, "default") && EVP_CIPHER_fetch(NULL, "AES-128-CBC", NULL));
    if (strcmp(argv[1], "ublock") == 0)
        CHECK(OSSL_PROVIDER_set_default_search_path(NULL, module_folder()));

    const double start = now_ns();
    CHECK(OSSL_PROVIDER_load(NULL, argv[1]));
    const double loaded = now_ns();
    CHECK(EVP_CIPHER_fetch(NULL, "BF-CBC", NULL));
    const double fetched = now_ns();
    print_row("Load", "start", 1, argv[1], (struct timing){.ns = loaded - start});
    print_row("Load and first fetch", "start", 1, argv[1], (struct timing){.ns = fetched - start});
    return 0;
}
