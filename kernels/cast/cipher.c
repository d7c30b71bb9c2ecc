/* The ladders of CAST5 and CAST6. */
#include "kernels/cast/kernels.h"

UB_DEFINE_KERNELS(cast5)
#define CAST5_LADDER(crypt) UB_LADDER(cast5, crypt, NULL, 75, 38, 17)

const struct ub_cipher UB_FOR_TARGET(ub_cast5) = {
    .block_bytes = 4 * CAST5_WORDS,
    .schedule_bytes = sizeof(struct cast5_schedule),
    .set_key = ub_cast5_set_key,
    .chain = UB_FOR_SCALAR(ub_cast5_chain),
    .kernels = {[UB_DECRYPT] = CAST5_LADDER(decrypt), [UB_ENCRYPT] = CAST5_LADDER(encrypt)},
};

UB_DEFINE_KERNELS(cast6)
#define CAST6_LADDER(crypt) UB_LADDER(cast6, crypt, NULL, 77, 38, 17)

const struct ub_cipher UB_FOR_TARGET(ub_cast6) = {
    .block_bytes = 4 * CAST6_WORDS,
    .schedule_bytes = sizeof(struct cast6_schedule),
    .set_key = ub_cast6_set_key,
    .chain = UB_FOR_SCALAR(ub_cast6_chain),
    .kernels = {[UB_DECRYPT] = CAST6_LADDER(decrypt), [UB_ENCRYPT] = CAST6_LADDER(encrypt)},
};
