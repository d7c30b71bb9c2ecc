/* Which code this machine runs. */
#ifndef UB_CPU_H
#define UB_CPU_H

#include <stdbool.h>

enum ub_tier { UB_TIER_GENERIC, UB_TIER_AVX2, UB_TIER_AVX512, UB_TIER_COUNT };

struct ub_cpu {
    enum ub_tier tier;
    /* Refinements of the avx2 tier. */
    bool fast_gather; /* gathers beat scalar loads; they work on any AVX2 CPU */
    bool wide_clmul;  /* VPCLMULQDQ */
    /* A refinement of the avx512 tier; it works on any such CPU. */
    bool slow_rotate; /* a vector rotation takes longer than a shift */
    /* The C library's memcpy uses AVX-512's registers wherever they exist, whatever the tier. */
    bool avx512_registers;
};

/* The best that CPU and operating system support. Lowering the tier or a refinement is safe. */
struct ub_cpu ub_cpu_detect(void);

#define UB_TIER_NAMES "generic, avx2, avx512"
const char *ub_tier_name(enum ub_tier tier);

/* Lowers the tier to the one named, if that is lower. Fails on an unknown name. */
bool ub_cpu_cap(struct ub_cpu *cpu, const char *tier_name);

/* The initialiser of an array, indexed by tier, of pointers to name_generic and its kin. */
#ifdef __x86_64__
#define UB_ON_X86(pointer) pointer
#else
#define UB_ON_X86(pointer) NULL
#endif
#define UB_BY_TIER(name)                                                                           \
    { &name##_generic, UB_ON_X86(&name##_avx2), UB_ON_X86(&name##_avx512) }

#endif
