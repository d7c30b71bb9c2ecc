/* Scalar building blocks: compiler hints, byte order, rotation and the handling of secrets. */
#ifndef UB_COMMON_H
#define UB_COMMON_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef UB_VALGRIND
#include <valgrind/memcheck.h>
#endif

/* UB_UNROLL goes before a loop whose index must become a constant, so that arrays can live in
 * registers. With sanitizers' checks in every copy, forced unrolling and inlining would take many
 * minutes to compile. */
#if defined(UB_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#define UB_INLINE static inline __attribute__((unused))
#define UB_UNROLL
#else
#define UB_INLINE static inline __attribute__((always_inline, unused))
#ifdef __clang__
#define UB_UNROLL _Pragma("clang loop unroll(full)")
#else
#define UB_UNROLL _Pragma("GCC unroll 64")
#endif
#endif
#define UB_NOINLINE static __attribute__((noinline, unused))
#define UB_NO_UNROLL _Pragma("GCC unroll 1")

#define UB_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define UB_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

UB_INLINE size_t ub_min(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Both take the distance modulo the width. */
UB_INLINE uint32_t ub_rotl32(uint32_t x, unsigned bits) {
    return x << (bits & 31) | x >> (-bits & 31);
}

UB_INLINE uint64_t ub_rotl64(uint64_t x, unsigned bits) {
    return x << (bits & 63) | x >> (-bits & 63);
}

/* Defines ub_load_le32, ub_store_le32 and their kin, for any alignment. */
#define UB_DEFINE_ACCESSORS(order, bits, swapped)                                                  \
    UB_INLINE uint##bits##_t ub_load_##order##bits(const void *from) {                             \
        uint##bits##_t x;                                                                          \
        memcpy(&x, from, sizeof x);                                                                \
        return (swapped) ? __builtin_bswap##bits(x) : x;                                           \
    }                                                                                              \
    UB_INLINE void ub_store_##order##bits(void *to, uint##bits##_t x) {                            \
        x = (swapped) ? __builtin_bswap##bits(x) : x;                                              \
        memcpy(to, &x, sizeof x);                                                                  \
    }
UB_DEFINE_ACCESSORS(le, 32, UB_BIG_ENDIAN)
UB_DEFINE_ACCESSORS(le, 64, UB_BIG_ENDIAN)
UB_DEFINE_ACCESSORS(be, 32, !UB_BIG_ENDIAN)
UB_DEFINE_ACCESSORS(be, 64, !UB_BIG_ENDIAN)

/* Makes the compiler forget what it has loaded. In a round loop, this keeps tables and keys as
 * memory operands where they would otherwise be hoisted and spilled. */
UB_INLINE void ub_compiler_barrier(void) {
    __asm__ volatile("" : : : "memory");
}

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
UB_INLINE uint64_t ub_opaque(uint64_t x) {
    __asm__("" : "+r"(x));
    return x;
}

/* Marks a result that is made from secrets and is public by design, such as "the tag is right".
 * Only the constant-time checker's build does anything here. */
UB_INLINE uint64_t ub_declassify(uint64_t x) {
#ifdef UB_VALGRIND
    VALGRIND_MAKE_MEM_DEFINED(&x, sizeof x);
#endif
    return ub_opaque(x);
}

/* Zeroes a secret, even one that is never read again. */
UB_INLINE void ub_wipe(void *secret, size_t bytes) {
    /* GCC would inline a known length as `rep stos`, which is slower than the C library. */
    memset(secret, 0, __builtin_constant_p(bytes) && bytes <= 64 ? bytes : ub_opaque(bytes));
    __asm__ volatile("" : : "r"(secret) : "memory");
}

#endif
