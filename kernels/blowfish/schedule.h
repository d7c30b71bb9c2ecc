/* Blowfish's key schedule, and what wide.c offers to the ladder. */
#ifndef UB_BLOWFISH_SCHEDULE_H
#define UB_BLOWFISH_SCHEDULE_H

#include "kernels/blowfish/tables.h"
#include "kernels/kernel.h"
#include "kernels/simd/simd.h"

enum { BLOWFISH_BLOCK_BYTES = 8 };

struct blowfish_schedule {
    struct ub_boxes boxes;
    uint32_t subkeys[2][BLOWFISH_SUBKEYS]; /* by direction, in order of use */
#if UB_AVX512
    /* Left to `prepare`. Each byte of a subkey fills a word, which a plain load can broadcast. */
    uint32_t subkey_planes[2][4 * BLOWFISH_SUBKEYS];
    struct ub_box_planes planes;
#endif
};

void UB_FOR_TARGET(ub_blowfish_prepare)(void *schedule);
ub_box_kernel UB_FOR_TARGET(ub_blowfish_encrypt_x4), UB_FOR_TARGET(ub_blowfish_decrypt_x4);
ub_box_kernel UB_FOR_TARGET(ub_blowfish_encrypt_x8), UB_FOR_TARGET(ub_blowfish_decrypt_x8);

#endif
