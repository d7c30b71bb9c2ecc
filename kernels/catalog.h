/* From a cipher and a CPU to the code that runs it. */
#ifndef UB_CATALOG_H
#define UB_CATALOG_H

#include "kernels/cpu.h"
#include "kernels/kernel.h"

enum ub_cipher_id {
#define UB_CIPHER(id, name, gather_target) UB_ID_##id,
#include "kernels/ciphers.def"
    UB_CIPHER_COUNT
};

const char *ub_cipher_name(enum ub_cipher_id id);
const struct ub_cipher *ub_cipher_for(enum ub_cipher_id id, const struct ub_cpu *cpu);

#endif
