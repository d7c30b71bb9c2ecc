/* The widest vectors of the target being compiled, as GNU vector types: `^`, `+`, `<<` and the
 * rest work on them as on integers. The generic tier's 16 bytes become SSE2, NEON or scalar
 * code. A "lane" is 16 bytes of a vector; shuffles stay within lanes, as on x86. */
#ifndef UB_SIMD_H
#define UB_SIMD_H

#include "kernels/kernel.h"

/* A file that defines UB_HALF_WIDTH gets 32-byte vectors from AVX-512 too, as if for AVX2. */
#if defined(__AVX512F__) && !defined(UB_HALF_WIDTH)
#define UB_VEC_BYTES 64
#define UB_MM(operation) _mm512_##operation
#elif defined(__AVX2__)
#define UB_VEC_BYTES 32
#define UB_MM(operation) _mm256_##operation
#else
#define UB_VEC_BYTES 16
#endif

#define UB_AVX512 (UB_VEC_BYTES == 64)
#define UB_AVX2 (UB_VEC_BYTES == 32)
#define UB_GENERIC (UB_VEC_BYTES == 16)
#ifndef UB_GATHER /* set for the avx2_gather target */
#define UB_GATHER 0
#endif

typedef uint8_t ub_u8v __attribute__((vector_size(UB_VEC_BYTES)));
typedef uint16_t ub_u16v __attribute__((vector_size(UB_VEC_BYTES)));
typedef uint32_t ub_u32v __attribute__((vector_size(UB_VEC_BYTES)));
typedef uint64_t ub_u64v __attribute__((vector_size(UB_VEC_BYTES)));
/* The default view of a vector. Casts between the views are free. */
typedef ub_u32v ub_vec;

enum { UB_VEC_WORDS = UB_VEC_BYTES / 4, UB_VEC_LANES = UB_VEC_BYTES / 16 };

#if !UB_GENERIC
#include <immintrin.h>
/* What the target's intrinsics take. */
typedef long long ub_native __attribute__((vector_size(UB_VEC_BYTES)));
#endif

/* Bytes keep their order in memory; see ub_vec_le32 and ub_vec_be32 for words. */
UB_INLINE ub_vec ub_vec_load(const void *from) {
    ub_vec x;
    memcpy(&x, from, sizeof x);
    return x;
}

UB_INLINE void ub_vec_store(void *to, ub_vec x) {
    memcpy(to, &x, sizeof x);
}

/* Where vector n lies in a batch that only has `bytes`. */
UB_INLINE size_t ub_vec_offset(int n, size_t bytes) {
    return ub_batch_offset((size_t)n * UB_VEC_BYTES, UB_VEC_BYTES, bytes);
}

/* The same 16 bytes in every lane. */
UB_INLINE ub_vec ub_vec_load_lane(const void *from) {
#if UB_AVX512
    return (ub_vec)_mm512_broadcast_i32x4(_mm_loadu_si128(from));
#elif UB_AVX2
    return (ub_vec)_mm256_broadcastsi128_si256(_mm_loadu_si128(from));
#else
    return ub_vec_load(from);
#endif
}

UB_INLINE ub_vec ub_vec_splat32(uint32_t x) {
    return (ub_vec){0} + x;
}

UB_INLINE ub_vec ub_vec_splat64(uint64_t x) {
    return (ub_vec)((ub_u64v){0} + x);
}

UB_INLINE ub_vec ub_vec_rotl32(ub_vec x, unsigned bits) {
    return x << (bits & 31) | x >> (-bits & 31);
}

#if UB_AVX512
/* Any Boolean function of three vectors. Bit 4a + 2b + c of `table` is its value. */
#define UB_VEC_GATE(a, b, c, table)                                                                \
    ((ub_vec)_mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#endif

/* Computes x here and now, in a register. Compilers regroup sums and reorder instructions with
 * little regard to latency or to the balance of execution ports.
 *
 * This also goes round the operands and the result of an operation whose mask is secret, and so
 * leaves the compiler no room to spill an operand and read it back through the mask. Permutes need
 * no such care: they always read the whole of theirs. */
UB_INLINE ub_vec ub_vec_pin(ub_vec x) {
#if !UB_GENERIC
    __asm__ volatile("" : "+v"(x));
#endif
    return x;
}

#if UB_AVX512
/* In each byte, b where the secret mask is set and a elsewhere. */
UB_INLINE ub_vec ub_vec_select_bytes(__mmask64 mask, __m512i a, __m512i b) {
    return ub_vec_pin((ub_vec)_mm512_mask_blend_epi8(mask, (__m512i)ub_vec_pin((ub_vec)a),
                                                     (__m512i)ub_vec_pin((ub_vec)b)));
}
#endif

UB_INLINE ub_vec ub_vec_xor3(ub_vec a, ub_vec b, ub_vec c) {
#if UB_AVX512
    return UB_VEC_GATE(a, b, c, 0x96);
#else
    return a ^ b ^ c;
#endif
}

#if !UB_GENERIC
/* In each lane, byte i becomes x[indices[i]], or zero if the index has its top bit set. */
UB_INLINE ub_vec ub_vec_shuffle(ub_vec x, ub_vec indices) {
    return (ub_vec)UB_MM(shuffle_epi8)((ub_native)x, (ub_native)indices);
}
#endif

UB_INLINE ub_vec ub_vec_bswap32(ub_vec x) {
#if UB_GENERIC
    ub_u16v halves = (ub_u16v)ub_vec_rotl32(x, 16);
    return (ub_vec)(halves << 8 | halves >> 8);
#else
    static const uint8_t order[16] = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
    return ub_vec_shuffle(x, ub_vec_load_lane(order));
#endif
}

/* Between memory order and little- or big-endian words, in either direction. */
UB_INLINE ub_vec ub_vec_le32(ub_vec x) {
    return UB_BIG_ENDIAN ? ub_vec_bswap32(x) : x;
}

UB_INLINE ub_vec ub_vec_be32(ub_vec x) {
    return UB_BIG_ENDIAN ? x : ub_vec_bswap32(x);
}

/* Interleaves the first (low) or last (high) halves of each lane: a0 b0 a1 b1 and so on, in
 * elements of `bits` bits. Defines ub_vec_zip_low32 and its kin. */
#if UB_GENERIC
#define UB_DEFINE_ZIP(half, x86_half, bits, ...)                                                   \
    UB_INLINE ub_vec ub_vec_zip_##half##bits(ub_vec a, ub_vec b) {                                 \
        return (ub_vec)__builtin_shufflevector((ub_u##bits##v)a, (ub_u##bits##v)b, __VA_ARGS__);   \
    }
#else
#define UB_DEFINE_ZIP(half, x86_half, bits, ...)                                                   \
    UB_INLINE ub_vec ub_vec_zip_##half##bits(ub_vec a, ub_vec b) {                                 \
        return (ub_vec)UB_MM(unpack##x86_half##_epi##bits)((ub_native)a, (ub_native)b);            \
    }
#endif
UB_DEFINE_ZIP(low, lo, 8, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
UB_DEFINE_ZIP(high, hi, 8, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
UB_DEFINE_ZIP(low, lo, 16, 0, 8, 1, 9, 2, 10, 3, 11)
UB_DEFINE_ZIP(high, hi, 16, 4, 12, 5, 13, 6, 14, 7, 15)
UB_DEFINE_ZIP(low, lo, 32, 0, 4, 1, 5)
UB_DEFINE_ZIP(high, hi, 32, 2, 6, 3, 7)
UB_DEFINE_ZIP(low, lo, 64, 0, 2)
UB_DEFINE_ZIP(high, hi, 64, 1, 3)

/* Transposes the 4 x 4 words in each lane of four vectors. */
UB_INLINE void ub_vec_transpose_words(ub_vec x[4]) {
    ub_vec a = ub_vec_zip_low32(x[0], x[1]), b = ub_vec_zip_high32(x[0], x[1]);
    ub_vec c = ub_vec_zip_low32(x[2], x[3]), d = ub_vec_zip_high32(x[2], x[3]);
    x[0] = ub_vec_zip_low64(a, c);
    x[1] = ub_vec_zip_high64(a, c);
    x[2] = ub_vec_zip_low64(b, d);
    x[3] = ub_vec_zip_high64(b, d);
}

/* Exchanges the bits of `a` outside `mask` with the bits of `b` inside it, `distance` places
 * lower: one step of a bit-matrix transposition. */
UB_INLINE void ub_vec_swap_bits(ub_vec *a, ub_vec *b, unsigned distance, uint32_t mask) {
#if UB_AVX512
    ub_vec low = UB_VEC_GATE(*a, *b << distance, ub_vec_splat32(mask), 0xe4); /* c ? a : b */
    *b = UB_VEC_GATE(*a >> distance, *b, ub_vec_splat32(mask), 0xe4);
    *a = low;
#else
    ub_vec difference = (*a >> distance ^ *b) & mask;
    *a ^= difference << distance;
    *b ^= difference;
#endif
}

#endif
