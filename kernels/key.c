#include "kernels/key.h"

#include "kernels/common.h"

void ub_key_set(struct ub_key *key, const uint8_t *bytes, size_t length) {
    key->cipher->set_key(key->schedule, bytes, length);
    key->prepared[UB_DECRYPT] = key->prepared[UB_ENCRYPT] = 0;
}

UB_NOINLINE void crypt_padded(struct ub_key *key, const struct ub_kernel *kernel, uint8_t *out,
                              const uint8_t *in, size_t blocks) {
    _Alignas(64) uint8_t batch[UB_MAX_BATCH_BYTES];
    const size_t bytes = blocks * key->cipher->block_bytes;
    const size_t batch_bytes = kernel->batch_blocks * key->cipher->block_bytes;
    key->ran_wide = true;
    memcpy(batch, in, bytes);
    memset(batch + bytes, 0, batch_bytes - bytes);
    kernel->crypt(key->schedule, batch, batch, kernel->batch_blocks);
    memcpy(out, batch, bytes);
    ub_wipe(batch, batch_bytes);
}

void ub_key_crypt(struct ub_key *key, enum ub_direction direction, uint8_t *out, const uint8_t *in,
                  size_t blocks) {
    const struct ub_kernel *kernel = key->cipher->kernels[direction];
    key->ran_wide |= blocks * key->cipher->block_bytes > UB_NARROW_BYTES;
    for (uint8_t bit = 1; blocks > 0; kernel++, bit += bit) {
        if (blocks < kernel->min_blocks)
            continue;
        if (kernel->prepare && !(key->prepared[direction] & bit)) {
            kernel->prepare(key->schedule);
            key->prepared[direction] |= bit;
        }
        const size_t whole = blocks & ~(kernel->batch_blocks - 1);
        if (whole > 0) {
            kernel->crypt(key->schedule, out, in, whole);
            out += whole * key->cipher->block_bytes;
            in += whole * key->cipher->block_bytes;
            blocks -= whole;
        }
        if (blocks >= kernel->min_blocks) {
            crypt_padded(key, kernel, out, in, blocks);
            return;
        }
    }
}
