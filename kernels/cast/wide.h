/* What wide.c offers to the ladders. */
#ifndef UB_CAST_WIDE_H
#define UB_CAST_WIDE_H

#include "kernels/cast/schedule.h"

ub_box_kernel UB_FOR_TARGET(ub_cast5_encrypt_x4), UB_FOR_TARGET(ub_cast5_decrypt_x4);
ub_box_kernel UB_FOR_TARGET(ub_cast5_encrypt_x8), UB_FOR_TARGET(ub_cast5_decrypt_x8);
ub_box_kernel UB_FOR_TARGET(ub_cast6_encrypt_x4), UB_FOR_TARGET(ub_cast6_decrypt_x4);
ub_box_kernel UB_FOR_TARGET(ub_cast6_encrypt_x8), UB_FOR_TARGET(ub_cast6_decrypt_x8);

#endif
