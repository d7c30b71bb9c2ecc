#include "kernels/ublock/lanes.h"
/* The many-key kernel on bit planes. Each 16 bytes of the keys are sliced like blocks. */
#include "kernels/ublock/expand.h"

_Static_assert(sizeof(struct plane_keys) <= UBLOCK_PLANE_KEYS_BYTES, "the keys fit their space");

UB_INLINE void set_keys_of(size_t block_bytes, size_t key_bytes, struct plane_keys *keys,
                           const struct ublock_lane *lanes, size_t count) {
    _Alignas(64) uint8_t pieces[PLANES_BYTES] = {0};
    ub_vec k[4][4];
    UB_UNROLL
    for (size_t piece = 0; piece < key_bytes / 16; piece++) {
        for (size_t i = 0; i < count * block_bytes / 16; i++)
            memcpy(pieces + 16 * i, lanes[16 * i / block_bytes].key + 16 * piece, 16);
        load_planes(16, k + 2 * piece, pieces);
    }
    ub_wipe(pieces, sizeof pieces);
    expand_keys(block_bytes, key_bytes, 4, keys, k);
}

static void set_keys(struct ublock_variant_sizes sizes, void *keys, const struct ublock_lane *lanes,
                     size_t count) {
    UBLOCK_WITH_VARIANT(set_keys_of, sizes, keys, lanes, count);
}

static void crypt(struct ublock_variant_sizes sizes, enum ub_direction direction, const void *keys,
                  uint8_t *batch) {
    if (sizes.block_bytes == 16)
        crypt_planes(16, direction, ublock_rounds(sizes.key_bytes), keys, batch);
    else
        crypt_planes(32, direction, UBLOCK_MAX_ROUNDS, keys, batch);
}

const struct ublock_plane_kernel UB_FOR_TARGET(ub_ublock_planes) = {PLANES_BYTES, set_keys, crypt};
