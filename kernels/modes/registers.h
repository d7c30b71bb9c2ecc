#ifndef UB_REGISTERS_H
#define UB_REGISTERS_H

#include "kernels/cpu.h"

/* Zeroes the x86 vector registers and masks. They hold round keys when a kernel returns, and
 * the next signal or lazy symbol binding would copy them to the stack. */
void ub_clear_registers(const struct ub_cpu *cpu);

#endif
