/* The two classic leaks. A checker that misses either proves nothing by passing. */
#include "test/constant_time/paths.h"

static uint8_t secret[64];

static void branch(const struct path *path) {
    static volatile uint8_t odd_bytes;
    (void)path;
    checker.fill(secret, sizeof secret);
    checker.begin();
    for (size_t i = 0; i < sizeof secret; i++)
        if (secret[i] & 1)
            odd_bytes++;
    checker.end(secret, sizeof secret);
}

/* The entries are a page apart, so that they evict each other and a clock can tell as well. */
static void table_index(const struct path *path) {
    static volatile uint8_t table[256][4096];
    (void)path;
    checker.fill(secret, sizeof secret);
    checker.begin();
    for (size_t i = 0; i < sizeof secret; i++)
        table[secret[i]][0]++;
    checker.end(secret, sizeof secret);
}

void add_planted_paths(void) {
    add_path((struct path){.run = branch, .planted = true}, "planted branch");
    add_path((struct path){.run = table_index, .planted = true}, "planted table index");
}
