#include "kernels/catalog.h"

#define UB_CIPHER(id, name, gather_target)                                                         \
    extern const struct ub_cipher ub_##id##_generic, ub_##id##_avx2, ub_##id##_avx2_gather,        \
        ub_##id##_avx512;
#include "kernels/ciphers.def"

static const struct {
    const char *name;
    const struct ub_cipher *by_tier[UB_TIER_COUNT], *with_fast_gather;
} catalog[] = {
#define UB_CIPHER(id, name, gather_target)                                                         \
    {name, UB_BY_TIER(ub_##id), UB_ON_X86(&ub_##id##_##gather_target)},
#include "kernels/ciphers.def"
};

const char *ub_cipher_name(enum ub_cipher_id id) {
    return catalog[id].name;
}

const struct ub_cipher *ub_cipher_for(enum ub_cipher_id id, const struct ub_cpu *cpu) {
    if (cpu->tier == UB_TIER_AVX2 && cpu->fast_gather)
        return catalog[id].with_fast_gather;
    return catalog[id].by_tier[cpu->tier];
}
