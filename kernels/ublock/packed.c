/* 512 bytes at a time in portable C, with several slices packed into a vector: 32 blocks of
 * uBlock-128 or 16 of uBlock-256. The round keys are slices too, so that the same code runs under
 * one key or under a key for each block. */
#include "kernels/ublock/lanes.h"
#include "kernels/ublock/slices.h"

enum { BATCH_BYTES = 512 };

/* A batch, or a round key for it. */
typedef ub_vec batch_slices[8][4];

_Static_assert(sizeof(batch_slices[UBLOCK_MAX_ROUNDS + 1]) <= UBLOCK_PLANE_KEYS_BYTES,
               "the keys fit their space");

UB_INLINE struct shape shape_of(size_t block_bytes) {
    return (struct shape){block_bytes / 8, 32 / block_bytes};
}

/* Moves between 32 pieces of 16 bytes, with word w of four of them in bytes[i][w], and their
 * slices in two parts. */
UB_INLINE void convert(batch_slices x, ub_vec bytes[8][4], bool to_slices) {
    UB_NO_UNROLL
    for (size_t word = 0; word < 4; word++)
        transpose_nibbles(x + 2 * word, (ub_vec *)bytes + word, 4, to_slices);
}

/* A block of uBlock-256 is two pieces. Among four pieces, those of half A are put first. */
UB_INLINE size_t piece_offset(size_t block_bytes, size_t group, size_t i, size_t bytes) {
    if (block_bytes == 16)
        return ub_batch_offset(64 * group + 16 * i, 16, bytes);
    return ub_batch_offset(64 * group + 32 * (i % 2) + 16 * (i / 2), 32, bytes);
}

/* Between two parts with both halves in each element, and one part for each half. */
UB_INLINE void separate_halves(batch_slices out, batch_slices in, bool forward) {
    for (size_t word = 0; word < 4; word++) {
        const size_t mixed[2] = {2 * word, 2 * word + 1}, apart[2] = {word, 4 + word};
        const size_t *from = forward ? mixed : apart, *to = forward ? apart : mixed;
        UB_UNROLL
        for (size_t p = 0; p < 4; p++) {
            ub_vec pair[2] = {in[from[0]][p], in[from[1]][p]};
            ub_vec_swap_bits(&pair[UB_BIG_ENDIAN], &pair[!UB_BIG_ENDIAN], 16, 0xffff);
            out[to[0]][p] = pair[0];
            out[to[1]][p] = pair[1];
        }
    }
}

UB_NOINLINE void load_slices(size_t block_bytes, batch_slices x, batch_slices spare,
                             const uint8_t *in, size_t bytes) {
    for (size_t group = 0; group < 8; group++) {
        ub_vec pieces[4];
        UB_UNROLL
        for (size_t i = 0; i < 4; i++)
            pieces[i] = ub_vec_load(in + piece_offset(block_bytes, group, i, bytes));
        zip_bytes(4, pieces);
        UB_UNROLL
        for (size_t i = 0; i < 4; i++)
            spare[group][i] = pieces[i];
    }
    convert(x, spare, true);
}

UB_NOINLINE void store_slices(size_t block_bytes, uint8_t *out, batch_slices x, batch_slices spare,
                              size_t bytes) {
    convert(x, spare, false);
    for (size_t group = 0; group < 8; group++) {
        ub_vec pieces[4] = {spare[group][0], spare[group][1], spare[group][2], spare[group][3]};
        zip_bytes(4, pieces); /* three times in all is the identity */
        zip_bytes(4, pieces);
        UB_UNROLL
        for (size_t i = 0; i < 4; i++)
            ub_vec_store(out + piece_offset(block_bytes, group, i, bytes), pieces[i]);
    }
}

UB_INLINE void crypt_batch(size_t block_bytes, enum ub_direction direction, const void *keys,
                           size_t rounds, uint8_t *out, const uint8_t *in, size_t bytes) {
    batch_slices x[2];
    const bool wide = block_bytes == 32;
    load_slices(block_bytes, x[wide], x[!wide], in, bytes);
    if (wide)
        separate_halves(x[0], x[1], true);
    crypt_slices(shape_of(block_bytes), direction, keys, rounds, x[0], x[1]);
    if (wide)
        separate_halves(x[1], x[0], false);
    store_slices(block_bytes, out, x[wide], x[!wide], bytes);
    ub_wipe(x, sizeof x);
}

UB_NOINLINE void crypt_any(size_t block_bytes, enum ub_direction direction, const void *keys,
                           size_t rounds, uint8_t *out, const uint8_t *in, size_t bytes) {
    if (block_bytes == 16 && direction == UB_ENCRYPT)
        crypt_batch(16, UB_ENCRYPT, keys, rounds, out, in, bytes);
    else if (block_bytes == 16)
        crypt_batch(16, UB_DECRYPT, keys, rounds, out, in, bytes);
    else if (direction == UB_ENCRYPT)
        crypt_batch(32, UB_ENCRYPT, keys, rounds, out, in, bytes);
    else
        crypt_batch(32, UB_DECRYPT, keys, rounds, out, in, bytes);
}

/* Keys are made in two parts. For uBlock-256, both halves of an element have the same slice. */
UB_INLINE void store_key(size_t block_bytes, batch_slices key, size_t word, size_t p, ub_vec high,
                         ub_vec low) {
    const ub_vec first = (ub_vec)(ub_u16v){0xffff, 0, 0xffff, 0, 0xffff, 0, 0xffff, 0};
    if (block_bytes == 16) {
        key[2 * word][p] = high;
        key[2 * word + 1][p] = low;
    } else {
        key[word][p] = (high & first) | (low & ~first);
    }
}

/* Plane p of one of two parts of a word that all blocks share. */
UB_INLINE ub_vec spread(uint32_t word, size_t part, size_t p) {
    const ub_vec bits = (ub_vec){1u << 28, 1u << 20, 1u << 12, 1u << 4} >> 4 * part << p;
    return (ub_vec)((ub_vec_splat32(word) & bits) == bits);
}

UB_INLINE void prepare(size_t block_bytes, struct ublock_schedule *schedule) {
    for (size_t round = 0; round <= schedule->rounds; round++) {
        for (size_t i = 0; i < block_bytes / 4; i++) {
            const uint32_t word = (uint32_t)(schedule->words[round][i / 2] >> (i % 2 ? 0 : 32));
            UB_UNROLL
            for (size_t p = 0; p < 4; p++)
                store_key(block_bytes, schedule->slices[round], i, p, spread(word, 0, p),
                          spread(word, 1, p));
        }
    }
}

void UBLOCK_NAME(128, prepare_packed)(void *schedule) {
    prepare(16, schedule);
}

void UBLOCK_NAME(256, prepare_packed)(void *schedule) {
    prepare(32, schedule);
}

UB_INLINE void packed(size_t block_bytes, enum ub_direction direction,
                      const struct ublock_schedule *schedule, uint8_t *out, const uint8_t *in,
                      size_t blocks) {
    for (size_t at = 0; at < blocks * block_bytes; at += BATCH_BYTES)
        crypt_any(block_bytes, direction, schedule->slices, schedule->rounds, out + at, in + at,
                  blocks * block_bytes - at);
}

UBLOCK_DEFINE_CRYPT(128, packed, packed)
UBLOCK_DEFINE_CRYPT(256, packed, packed)

/* PK, on plane p of the first two words of the key register. */
UB_INLINE void permute_nibbles(const uint8_t table[16], ub_vec k[][4], size_t p) {
    const ub_vec old[4] = {k[0][p], k[1][p], k[2][p], k[3][p]};
    UB_UNROLL
    for (size_t i = 0; i < 4; i++) {
        size_t from[4];
        UB_UNROLL
        for (size_t j = 0; j < 4; j++) {
            const size_t nibble = table[8 * (i / 2) + 2 * j + i % 2];
            from[j] = 4 * (nibble / 8 * 2 + nibble % 2) + nibble % 8 / 2;
        }
        k[i][p] = gather(old, from);
    }
}

UB_INLINE ub_vec offset_slices(size_t p) {
    return ub_vec_splat32(UBLOCK_SBOX_OFFSET >> p & 1 ? UINT32_MAX : 0);
}

/* Makes the next key register, and spoils this one. */
UB_INLINE void update_key(size_t block_bytes, size_t key_bytes, ub_vec next[][4], ub_vec k[][4],
                          size_t round) {
    const size_t quarter = key_bytes / 8;
    const uint32_t constant = ublock_round_constant(round);
    UB_NO_UNROLL
    for (size_t p = 0; p < 4; p++)
        permute_nibbles(ublock_key_permutation(block_bytes, key_bytes), k, p);
    UB_UNROLL
    for (size_t i = 0; i < quarter; i++) {
        const ub_vec *k0 = k[i], *k1 = k[quarter + (i + 2) % quarter];
        const ub_vec doubled[4] = {k1[3], k1[0] ^ k1[3], k1[1], k1[2]};
        ub_vec boxed[4];
        UB_UNROLL
        for (size_t p = 0; p < 4; p++)
            boxed[p] = i < 2 ? k0[p] ^ spread(constant, i, p) : k0[p];
        sbox_gates(boxed, false);
        UB_UNROLL
        for (size_t p = 0; p < 4; p++) {
            next[i][p] = k[2 * quarter + i][p] ^ boxed[p] ^ offset_slices(p);
            next[quarter + i][p] = k[3 * quarter + i][p] ^ doubled[p];
            next[2 * quarter + i][p] = k1[p];
            next[3 * quarter + i][p] = k0[p];
        }
    }
}

UB_INLINE void set_keys_of(size_t block_bytes, size_t key_bytes, batch_slices *keys,
                           const struct ublock_lane *lanes, size_t count) {
    struct {
        uint8_t pieces[BATCH_BYTES];
        ub_vec k[2][16][4];
    } state;
    memset(state.pieces, 0, sizeof state.pieces);
    for (size_t first = 0; first < key_bytes; first += 16) {
        for (size_t at = 0; at < count * block_bytes; at += 16)
            memcpy(state.pieces + at, lanes[at / block_bytes].key + first, 16);
        load_slices(block_bytes, state.k[0] + first / 2, state.k[1], state.pieces, BATCH_BYTES);
    }
    for (size_t round = 0;; round++) {
        ub_vec(*k)[4] = state.k[round % 2];
        for (size_t word = 0; word < block_bytes / 4; word++) {
            UB_UNROLL
            for (size_t p = 0; p < 4; p++) {
                const ub_vec offset = offset_slices(p) & (round > 0 ? UINT32_MAX : 0);
                store_key(block_bytes, keys[round], word, p, k[2 * word][p] ^ offset,
                          k[2 * word + 1][p] ^ offset);
            }
        }
        if (round == ublock_rounds(key_bytes))
            break;
        update_key(block_bytes, key_bytes, state.k[(round + 1) % 2], k, round);
    }
    ub_wipe(&state, sizeof state);
}

static void set_keys(struct ublock_variant_sizes sizes, void *keys, const struct ublock_lane *lanes,
                     size_t count) {
    UBLOCK_WITH_VARIANT(set_keys_of, sizes, keys, lanes, count);
}

static void crypt(struct ublock_variant_sizes sizes, enum ub_direction direction, const void *keys,
                  uint8_t *batch) {
    crypt_any(sizes.block_bytes, direction, keys, ublock_rounds(sizes.key_bytes), batch, batch,
              BATCH_BYTES);
}

const struct ublock_plane_kernel ub_ublock_planes_generic = {BATCH_BYTES, set_keys, crypt};
