/* The cipher around the function g, for every kernel. The including file first defines
 *   word         uint32_t or a vector of them, with one block to an element;
 *   GROUP_WORDS  how many of those it wants in one call of apply_g;
 *   MAX_GROUPS   how many such groups of blocks it interleaves;
 * and afterwards the two functions declared below. */
#ifndef UB_TWOFISH_ROUNDS_H
#define UB_TWOFISH_ROUNDS_H

#include "kernels/twofish/twofish.h"

enum { GROUP_BLOCKS = GROUP_WORDS * 4 * sizeof(word) / BLOCK_BYTES };

/* One side of the Feistel network. */
struct half {
    word first[GROUP_WORDS], second[GROUP_WORDS];
};

struct group {
    struct half halves[2];
};

/* g(first) and g(second <<< 8). */
UB_INLINE struct half apply_g(const struct twofish_schedule *schedule, const struct half *x);

/* From blocks as they lie in memory to x[i] holding word i of each block, and back. */
UB_INLINE void swap_layout(word x[4]);

UB_INLINE word rotate_left(word x, unsigned bits) {
    return x << bits | x >> (32 - bits);
}

UB_INLINE void feistel(const struct twofish_schedule *schedule, enum ub_direction direction,
                       struct half *target, const struct half *source, const uint32_t keys[2]) {
    const struct half t = apply_g(schedule, source);
    UB_UNROLL
    for (int i = 0; i < GROUP_WORDS; i++) {
        const word sum = t.first[i] + t.second[i];
        const word f0 = sum + keys[0], f1 = sum + t.second[i] + keys[1];
        if (direction == UB_ENCRYPT) {
            target->first[i] = rotate_left(target->first[i] ^ f0, 31);
            target->second[i] = rotate_left(target->second[i], 1) ^ f1;
        } else {
            target->first[i] = rotate_left(target->first[i], 1) ^ f0;
            target->second[i] = rotate_left(target->second[i] ^ f1, 31);
        }
    }
}

/* The halves never move: they take turns as the target. */
UB_INLINE void two_rounds(const struct twofish_schedule *schedule, enum ub_direction direction,
                          struct group *state, size_t groups, size_t first_round) {
    UB_UNROLL
    for (size_t side = 0; side < 2; side++) {
        const size_t round = first_round + side;
        const uint32_t *keys =
            schedule->subkeys + 8 + 2 * (direction == UB_ENCRYPT ? round : ROUNDS - 1 - round);
        ub_compiler_barrier();
        UB_UNROLL
        for (size_t i = 0; i < MAX_GROUPS; i++)
            if (i < groups)
                feistel(schedule, direction, &state[i].halves[!side], &state[i].halves[side], keys);
    }
}

UB_INLINE struct group load_group(const uint8_t *in, const uint32_t whitening[4]) {
    struct group group;
    UB_UNROLL
    for (int i = 0; i < GROUP_WORDS; i++) {
        word x[4];
        UB_UNROLL
        for (int j = 0; j < 4; j++, in += sizeof(word))
            memcpy(&x[j], in, sizeof(word));
        swap_layout(x);
        UB_UNROLL
        for (size_t side = 0; side < 2; side++) {
            group.halves[side].first[i] = x[2 * side] ^ whitening[2 * side];
            group.halves[side].second[i] = x[2 * side + 1] ^ whitening[2 * side + 1];
        }
    }
    return group;
}

/* The last round has no swap, so the halves leave in the opposite order. */
UB_INLINE void store_group(uint8_t *out, const struct group *group, const uint32_t whitening[4]) {
    UB_UNROLL
    for (int i = 0; i < GROUP_WORDS; i++) {
        word x[4];
        UB_UNROLL
        for (size_t side = 0; side < 2; side++) {
            x[2 * side] = group->halves[!side].first[i] ^ whitening[2 * side];
            x[2 * side + 1] = group->halves[!side].second[i] ^ whitening[2 * side + 1];
        }
        swap_layout(x);
        UB_UNROLL
        for (int j = 0; j < 4; j++, out += sizeof(word))
            memcpy(out, &x[j], sizeof(word));
    }
}

UB_INLINE void crypt_groups(const struct twofish_schedule *schedule, enum ub_direction direction,
                            uint8_t *out, const uint8_t *in, size_t groups) {
    const uint32_t *before = schedule->subkeys + (direction == UB_ENCRYPT ? 0 : 4);
    const uint32_t *after = schedule->subkeys + (direction == UB_ENCRYPT ? 4 : 0);
    struct group state[MAX_GROUPS];
    UB_UNROLL
    for (size_t i = 0; i < MAX_GROUPS; i++)
        if (i < groups)
            state[i] = load_group(in + i * GROUP_BLOCKS * BLOCK_BYTES, before);
    UB_NO_UNROLL
    for (size_t round = 0; round < ROUNDS; round += 2)
        two_rounds(schedule, direction, state, groups, round);
    UB_UNROLL
    for (size_t i = 0; i < MAX_GROUPS; i++)
        if (i < groups)
            store_group(out + i * GROUP_BLOCKS * BLOCK_BYTES, &state[i], after);
}

/* ECB on whole groups: MAX_GROUPS at a time, then singly. */
UB_INLINE void crypt_blocks(const struct twofish_schedule *schedule, enum ub_direction direction,
                            uint8_t *out, const uint8_t *in, size_t blocks) {
    const size_t group_bytes = GROUP_BLOCKS * BLOCK_BYTES, end = blocks * BLOCK_BYTES;
    size_t at = 0;
    for (; end - at >= MAX_GROUPS * group_bytes; at += MAX_GROUPS * group_bytes)
        crypt_groups(schedule, direction, out + at, in + at, MAX_GROUPS);
    for (; at < end; at += group_bytes)
        crypt_groups(schedule, direction, out + at, in + at, 1);
}

#endif
