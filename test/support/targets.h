/* The sets of kernels that a test or benchmark can ask for by name. */
#ifndef TEST_TARGETS_H
#define TEST_TARGETS_H

#include "kernels/cpu.h"

/* `name` is a tier or "avx2_gather". Exits with EXIT_SKIP if this CPU cannot run it. */
struct ub_cpu cpu_for_target(const char *name);

#endif
