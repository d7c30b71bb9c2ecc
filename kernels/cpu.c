#include "kernels/cpu.h"

#include <string.h>

#ifdef __x86_64__
#include <cpuid.h>
#include <cpuinfo_x86.h>

struct ub_cpu ub_cpu_detect(void) {
    /* cpu_features reports AVX features only if the operating system saves their registers. */
    const X86Info info = GetX86Info();
    const X86Features *has = &info.features;
    struct ub_cpu cpu = {.tier = UB_TIER_GENERIC,
                         .avx512_registers = has->avx512f && has->avx512vl};
    if (!(has->avx2 && has->bmi1 && has->bmi2 && has->movbe && has->pclmulqdq))
        return cpu;

    /* Its version 0.7 knows neither GFNI nor AVX-VNNI. AVX2 implies that leaf 7 exists. */
    unsigned last_subleaf, eax = 0, ebx, ecx, edx;
    __cpuid_count(7, 0, last_subleaf, ebx, ecx, edx);
    const bool gfni = ecx & bit_GFNI;
    if (last_subleaf >= 1)
        __cpuid_count(7, 1, eax, ebx, ecx, edx);
    const bool avx_vnni = eax & bit_AVXVNNI;

    /* Intel cores from before AVX-VNNI may run the Downfall microcode, which slows gathers
     * threefold, and AMD's gathers are microcoded. Virtual machines misreport model numbers. */
    const bool intel = strcmp(info.vendor, CPU_FEATURES_VENDOR_GENUINE_INTEL) == 0;
    cpu.fast_gather = intel && avx_vnni;
    /* Zen 4. On Zen 5, which brought AVX-VNNI to AMD, both take two cycles. */
    cpu.slow_rotate = !intel && !avx_vnni;
    cpu.wide_clmul = has->vpclmulqdq;
    const bool avx512 = has->avx512f && has->avx512bw && has->avx512vl && has->avx512vbmi;
    cpu.tier = avx512 && gfni && has->vpclmulqdq ? UB_TIER_AVX512 : UB_TIER_AVX2;
    return cpu;
}
#else
struct ub_cpu ub_cpu_detect(void) {
    return (struct ub_cpu){.tier = UB_TIER_GENERIC};
}
#endif

const char *ub_tier_name(enum ub_tier tier) {
    static const char *const names[UB_TIER_COUNT] = {"generic", "avx2", "avx512"};
    return names[tier];
}

bool ub_cpu_cap(struct ub_cpu *cpu, const char *tier_name) {
    for (enum ub_tier tier = UB_TIER_GENERIC; tier < UB_TIER_COUNT; tier++) {
        if (strcmp(tier_name, ub_tier_name(tier)) == 0) {
            cpu->tier = tier < cpu->tier ? tier : cpu->tier;
            return true;
        }
    }
    return false;
}
