#include "test/support/targets.h"

#include "test/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ub_cpu cpu_for_target(const char *name) {
    struct ub_cpu cpu = ub_cpu_detect();
    cpu.fast_gather = strcmp(name, "avx2_gather") == 0;
    const char *tier = cpu.fast_gather ? "avx2" : name;
    CHECK(ub_cpu_cap(&cpu, tier));
    if (strcmp(ub_tier_name(cpu.tier), tier) != 0) {
        fprintf(stderr, "skipped: this CPU lacks %s\n", tier);
        exit(EXIT_SKIP);
    }
    return cpu;
}
