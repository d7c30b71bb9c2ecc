#include "kernels/modes/loops.h"

#include "kernels/kernel.h"
#include "kernels/simd/simd.h"

enum { GROUP = 4, GROUP_BYTES = GROUP * UB_VEC_BYTES };
_Static_assert((int)GROUP_BYTES <= (int)UB_LOOP_SLACK, "a generator may overshoot by a group");

UB_INLINE void xor_vector(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t at) {
    ub_vec_store(out + at, ub_vec_load(a + at) ^ ub_vec_load(b + at));
}

static void xor_forward(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t bytes) {
    size_t at = 0;
    for (; bytes - at >= GROUP_BYTES; at += GROUP_BYTES) {
        UB_UNROLL
        for (size_t i = 0; i < GROUP_BYTES; i += UB_VEC_BYTES)
            xor_vector(out, a, b, at + i);
    }
    for (; bytes - at >= UB_VEC_BYTES; at += UB_VEC_BYTES)
        xor_vector(out, a, b, at);
    ub_xor(out + at, a + at, b + at, bytes - at);
}

static void xor_backward(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t bytes) {
    for (; bytes >= GROUP_BYTES; bytes -= GROUP_BYTES) {
        UB_UNROLL
        for (size_t i = UB_VEC_BYTES; i <= GROUP_BYTES; i += UB_VEC_BYTES)
            xor_vector(out, a, b, bytes - i);
    }
    for (; bytes >= UB_VEC_BYTES; bytes -= UB_VEC_BYTES)
        xor_vector(out, a, b, bytes - UB_VEC_BYTES);
    for (; bytes > 0; bytes -= 8)
        ub_xor(out + bytes - 8, a + bytes - 8, b + bytes - 8, 8);
}

/* A vector full of copies of a block, or the start of a block that is wider than a vector. */
UB_INLINE ub_u8v repeat_block(const uint8_t *block, size_t block_bytes) {
    if (block_bytes == 8) {
        uint64_t word;
        memcpy(&word, block, sizeof word);
        return (ub_u8v)ub_vec_splat64(word);
    }
#if UB_AVX512
    if (block_bytes == 32)
        return (ub_u8v)_mm512_broadcast_i64x4(_mm256_loadu_si256((const void *)block));
#endif
    return (ub_u8v)(block_bytes == 16 ? ub_vec_load_lane(block) : ub_vec_load(block));
}

/* Within 256 blocks the counter's lowest byte wraps at most once. So each block is one of two
 * patterns, the counter or the counter + 256, with the block's index added to that byte. */
UB_INLINE void count_up_to_256(uint8_t *out, const uint8_t *counter, const uint8_t *wrapped,
                               size_t lowest_byte, size_t block_bytes, size_t bytes) {
    static const uint8_t offsets[UB_MAX_BLOCK_BYTES] = {
        0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
        22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
        44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};
    const size_t stride = block_bytes > UB_VEC_BYTES ? block_bytes : UB_VEC_BYTES;
    const ub_u8v last_unwrapped = (ub_u8v){0} + (uint8_t)~counter[lowest_byte];
    for (size_t column = 0; column < stride; column += UB_VEC_BYTES) {
        const ub_u8v before = repeat_block(counter + column, block_bytes);
        const ub_u8v change = repeat_block(wrapped + column, block_bytes) ^ before;
        const ub_u8v offset = (ub_u8v)ub_vec_load(offsets + column);
        const ub_u8v is_lowest = (ub_u8v)(offset % (uint8_t)block_bytes == (uint8_t)lowest_byte);
        ub_u8v index = offset / (uint8_t)block_bytes;
        for (size_t at = column; at < bytes; at += stride) {
            const ub_u8v pattern = before ^ (change & (ub_u8v)(index > last_unwrapped));
            ub_vec_store(out + at, (ub_vec)(pattern + (index & is_lowest)));
            index += (uint8_t)(stride / block_bytes);
        }
    }
}

UB_INLINE void count_blocks(uint8_t *out, const uint8_t *first, enum ub_counter_layout layout,
                            size_t block_bytes, size_t bytes) {
    const size_t lowest_byte = layout == UB_COUNTER_DSTU ? 0 : block_bytes - 1;
    uint8_t counter[UB_MAX_BLOCK_BYTES], wrapped[UB_MAX_BLOCK_BYTES];
    memcpy(wrapped, first, block_bytes);
    for (size_t at = 0; at < bytes; at += 256 * block_bytes) {
        memcpy(counter, wrapped, block_bytes);
        ub_counter_add(wrapped, layout, block_bytes, 256);
        count_up_to_256(out + at, counter, wrapped, lowest_byte, block_bytes,
                        ub_min(bytes - at, 256 * block_bytes));
    }
    ub_wipe(counter, block_bytes);
    ub_wipe(wrapped, block_bytes);
}

static void count(uint8_t *out, const uint8_t *counter, enum ub_counter_layout layout,
                  size_t block_bytes, size_t bytes) {
    UB_WITH_CONSTANT_BLOCK(block_bytes, size, count_blocks(out, counter, layout, size, bytes));
}

#if !UB_GENERIC
/* Each lane times x^powers modulo x^128 + x^7 + x^2 + x + 1, for powers up to 56. */
UB_INLINE ub_u64v times_x(ub_u64v x, ub_u64v powers) {
    const ub_vec spilled = (ub_vec)(x >> 1 >> (63 - powers)), zero = {0};
#if UB_AVX512
    const ub_u64v reduced =
        (ub_u64v)_mm512_clmulepi64_epi128((__m512i)spilled, _mm512_set1_epi64(0x87), 0x01);
#else
    const ub_u64v top = (ub_u64v)ub_vec_zip_high64(spilled, zero);
    const ub_u64v reduced = top ^ top << 1 ^ top << 2 ^ top << 7;
#endif
    return x << powers ^ (ub_u64v)ub_vec_zip_low64(zero, spilled) ^ reduced;
}

static void double_up_lanes(uint8_t *out, const uint8_t *tweak, size_t bytes) {
    static const uint64_t lane_numbers[] = {0, 0, 1, 1, 2, 2, 3, 3};
    const ub_u64v first = (ub_u64v)ub_vec_load_lane(tweak);
    ub_u64v group[GROUP];
    UB_UNROLL
    for (size_t i = 0; i < GROUP; i++)
        group[i] = times_x(first, (ub_u64v)ub_vec_load(lane_numbers) + i * UB_VEC_LANES);
    for (size_t at = 0; at < bytes; at += GROUP_BYTES) {
        UB_UNROLL
        for (size_t i = 0; i < GROUP; i++) {
            ub_vec_store(out + at + i * UB_VEC_BYTES, (ub_vec)group[i]);
            group[i] = times_x(group[i], (ub_u64v){0} + GROUP * UB_VEC_LANES);
        }
    }
}
#endif

UB_INLINE void double_up_blocks(uint8_t *out, uint8_t *tweak, size_t block_bytes, size_t bytes) {
#if !UB_GENERIC
    if (block_bytes == 16) {
        double_up_lanes(out, tweak, bytes);
        ub_block_double(tweak, out + bytes - 16, 16);
        return;
    }
#endif
    memcpy(out, tweak, block_bytes);
    for (size_t at = 0; at < bytes; at += block_bytes)
        ub_block_double(out + at + block_bytes, out + at, block_bytes);
    memcpy(tweak, out + bytes, block_bytes);
}

static void double_up(uint8_t *out, uint8_t *tweak, size_t block_bytes, size_t bytes) {
    UB_WITH_CONSTANT_BLOCK(block_bytes, size, double_up_blocks(out, tweak, size, bytes));
}

static void offset_table(uint8_t *out, const uint8_t *table, const uint8_t *offset, size_t bytes) {
    const ub_vec repeated = ub_vec_load_lane(offset);
    for (size_t at = 0; at < bytes; at += UB_VEC_BYTES)
        ub_vec_store(out + at, ub_vec_load(table + at) ^ repeated);
}

const struct ub_loops UB_FOR_TARGET(ub_loops) = {
    .xor_forward = xor_forward,
    .xor_backward = xor_backward,
    .count = count,
    .double_up = double_up,
    .offset_table = offset_table,
};
