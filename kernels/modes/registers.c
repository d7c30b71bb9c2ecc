#include "kernels/modes/registers.h"

/* C cannot name a register. All of these are the caller's to save, so none is listed as lost. */
#define FOR_EACH_REGISTER(numbers, instruction)                                                    \
    __asm__ volatile(".irp n," numbers "\n" instruction "\n.endr" : : : "memory")
#define LOW "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#define HIGH "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"
#define MASKS "0,1,2,3,4,5,6,7"

void ub_clear_registers(const struct ub_cpu *cpu) {
#ifdef __x86_64__
    /* Kernels return through vzeroupper, which leaves only the low 128 bits of these. */
    FOR_EACH_REGISTER(LOW, "xorps %%xmm\\n, %%xmm\\n");
    if (cpu->avx512_registers) {
        FOR_EACH_REGISTER(HIGH, "vpxord %%xmm\\n, %%xmm\\n, %%xmm\\n");
        FOR_EACH_REGISTER(MASKS, "kxorw %%k\\n, %%k\\n, %%k\\n");
    }
#else
    (void)cpu;
#endif
}
