/* Operations on a row of the 4 x 4 state, held in one vector. */
#ifndef UB_BLAKE_ROW_H
#define UB_BLAKE_ROW_H

typedef word lanes __attribute__((vector_size(4 * sizeof(word))));

/* An intrinsic of a row's width, and what it takes. */
#if WORD_BITS == 32
#define ROW(operation) _mm_##operation
typedef __m128i native_row;
#else
#define ROW(operation) _mm256_##operation
typedef __m256i native_row;
#endif

/* Being volatile, this also keeps instructions in the order written. Of two that are ready a core
 * runs the earlier, so that order should be the order of urgency. */
UB_INLINE lanes opaque(lanes x) {
    __asm__ volatile("" : "+v"(x));
    return x;
}

UB_INLINE lanes load_lanes(const word *words, size_t row) {
    words += 4 * row;
    return (lanes){words[0], words[1], words[2], words[3]};
}

/* Byte j of each word takes the value of its byte first + step * j, modulo the word's size. */
UB_INLINE lanes move_bytes(lanes x, size_t first, size_t step) {
    word order = 0;
    UB_UNROLL
    for (size_t j = 0; j < sizeof(word); j++)
        order |= (word)((first + step * j) % sizeof(word)) << 8 * j;
    const word every_byte = (word)0x0101010101010101;
    const lanes word_starts = (lanes){0, 1, 2, 3} * sizeof(word) % 16 * every_byte;
    return (lanes)ROW(shuffle_epi8)((native_row)x, (native_row)(word_starts + order));
}

UB_INLINE lanes load_big_endian_row(const uint8_t *block, size_t row) {
    lanes x;
    memcpy(&x, block + row * sizeof x, sizeof x);
    return move_bytes(x, sizeof(word) - 1, sizeof(word) - 1);
}

UB_INLINE lanes rotate_right(lanes x, unsigned bits) {
    if (bits == 32)
        return (lanes)ROW(shuffle_epi32)((native_row)x, _MM_SHUFFLE(2, 3, 0, 1));
    if (UB_AVX2 && bits % 8 == 0)
        return move_bytes(x, bits / 8, 1);
    return x >> bits | x << (WORD_BITS - bits);
}

UB_INLINE lanes xor_rotate(lanes early, lanes late, unsigned bits) {
#ifdef UB_SLOW_ROTATE
    /* Zen 4 takes two cycles for a rotation and one for a shift. Rotating `early` in advance leaves
     * `late` only a shift and a three-way XOR away from the result. */
    if (bits != 32) {
        const lanes rotated = opaque(rotate_right(early, bits));
        const lanes low = opaque(late >> bits), high = opaque(late << (WORD_BITS - bits));
        return opaque((lanes)ROW(ternarylogic_epi32)((native_row)low, (native_row)high,
                                                     (native_row)rotated, 0x96));
    }
#endif
    return opaque(rotate_right(early ^ late, bits));
}

#if UB_AVX512 && WORD_BITS == 64
/* On Zen 4 this is a cycle faster than the permutation that compilers make of a single input. */
#define TURN(x, distance) ((lanes)_mm256_alignr_epi64((__m256i)(x), (__m256i)opaque(x), distance))
#else
#define TURN(x, distance)                                                                          \
    __builtin_shufflevector(x, x, distance, ((distance) + 1) % 4, ((distance) + 2) % 4,            \
                            ((distance) + 3) % 4)
#endif

/* Lane i takes the word of lane i + distance, modulo 4. */
UB_INLINE lanes turn(lanes x, unsigned distance) {
    return distance == 1 ? TURN(x, 1) : distance == 2 ? TURN(x, 2) : TURN(x, 3);
}

#endif
