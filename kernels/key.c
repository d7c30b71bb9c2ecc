#include "kernels/key.h"

void ub_key_set(struct ub_key *key, const uint8_t *bytes, size_t length) {
    key->cipher->set_key(key->schedule, bytes, length);
    key->prepared[UB_DECRYPT] = key->prepared[UB_ENCRYPT] = 0;
}

void ub_key_crypt(struct ub_key *key, enum ub_direction direction, uint8_t *out, const uint8_t *in,
                  size_t blocks) {
    key->ran_wide |= blocks * key->cipher->block_bytes > UB_NARROW_BYTES;
    /* Unrolled, each rung has a call of its own, whose target is easy to predict. */
    UB_UNROLL
    for (size_t rung = 0; rung < UB_MAX_KERNELS; rung++) {
        const struct ub_kernel *kernel = &key->cipher->kernels[direction][rung];
        const uint8_t bit = (uint8_t)(1 << rung);
        if (blocks == 0)
            return;
        const size_t share = ub_kernel_share(kernel, blocks);
        if (share == 0)
            continue;
        if (kernel->prepare && !(key->prepared[direction] & bit)) {
            kernel->prepare(key->schedule);
            key->prepared[direction] |= bit;
        }
        kernel->crypt(key->schedule, out, in, share);
        out += share * key->cipher->block_bytes;
        in += share * key->cipher->block_bytes;
        blocks -= share;
    }
}
