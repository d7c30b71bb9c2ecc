/* The rounds on vectors, each a row of the 4 x 4 state, so that four G run side by side. */
#ifndef UB_BLAKE_ROWS_H
#define UB_BLAKE_ROWS_H

typedef word lanes __attribute__((vector_size(4 * sizeof(word))));

/* An intrinsic of the rows' width, and what it takes. */
#if WORD_BITS == 32
#define ROW(operation) _mm_##operation
typedef __m128i native_row;
#else
#define ROW(operation) _mm256_##operation
typedef __m256i native_row;
#endif

UB_INLINE lanes opaque(lanes x) {
    __asm__("" : "+v"(x));
    return x;
}

/* Byte j of each word takes the value of its byte (first + step * j) mod the word's size. */
UB_INLINE lanes move_bytes(lanes x, size_t first, size_t step) {
    word order = 0;
    UB_UNROLL
    for (size_t j = 0; j < sizeof(word); j++)
        order |= (word)((first + step * j) % sizeof(word)) << 8 * j;
    const lanes word_starts = (lanes){0, 1, 2, 3} * sizeof(word) % 16 * ((word)-1 / 0xff);
    return (lanes)ROW(shuffle_epi8)((native_row)x, (native_row)(word_starts + order));
}

UB_INLINE lanes rotate_right(lanes x, unsigned bits) {
    if (UB_AVX2 && bits % 8 == 0)
        return move_bytes(x, bits / 8, 1);
    return x >> bits | x << (WORD_BITS - bits);
}

#include "kernels/blake/round.h"

/* Row b is the last to be finished and the first to be needed, so it stays where it is and the
 * other rows turn. That puts G7, G4, G5 and G6 in the lanes, in this order. A round has four steps,
 * each a half of G; this is the position in the round's message order of a lane's word. */
UB_INLINE unsigned position_of(unsigned step, unsigned lane) {
    return 2 * (step < 2 ? lane : 4 + (lane + 3) % 4) + step % 2;
}

UB_INLINE lanes load_row(const uint8_t *block, size_t row) {
    lanes x;
    memcpy(&x, block + row * sizeof x, sizeof x);
    return move_bytes(x, sizeof(word) - 1, sizeof(word) - 1);
}

#if UB_AVX512
typedef word two_rows __attribute__((vector_size(2 * sizeof(lanes))));

struct message {
    two_rows halves[2];
};

UB_INLINE void load_message(struct message *message, const uint8_t *block) {
    UB_UNROLL
    for (size_t i = 0; i < 2; i++)
        message->halves[i] = __builtin_shufflevector(
            load_row(block, 2 * i), load_row(block, 2 * i + 1), 0, 1, 2, 3, 4, 5, 6, 7);
}

/* The message words, with their constants, of a step and the next. */
UB_INLINE void select_words(lanes words[2], const struct message *message, unsigned round,
                            unsigned step) {
    two_rows indices = {0}, x = {0};
    UB_UNROLL
    for (unsigned i = 0; i < 8; i++) {
        indices[i] = message_index(round, position_of(step + i / 4, i % 4));
        x[i] = message_constant(round, position_of(step + i / 4, i % 4));
    }
#if WORD_BITS == 32
    x ^= (two_rows)_mm256_permutex2var_epi32((__m256i)message->halves[0], (__m256i)indices,
                                             (__m256i)message->halves[1]);
#else
    x ^= (two_rows)_mm512_permutex2var_epi64((__m512i)message->halves[0], (__m512i)indices,
                                             (__m512i)message->halves[1]);
#endif
    words[0] = __builtin_shufflevector(x, x, 0, 1, 2, 3);
    words[1] = __builtin_shufflevector(x, x, 4, 5, 6, 7);
}
#else
struct message {
    _Alignas(lanes) word words[16];
};

UB_INLINE void load_message(struct message *message, const uint8_t *block) {
    UB_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const lanes row = load_row(block, i);
        memcpy(message->words + 4 * i, &row, sizeof row);
    }
}

/* Broadcasts from memory and blends leave the shuffle port to the rounds. */
UB_INLINE void select_words(lanes words[2], const struct message *message, unsigned round,
                            unsigned step) {
    UB_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        lanes x[4], constant = {0};
        __asm__ volatile("" : : "r"(message) : "memory");
        UB_UNROLL
        for (unsigned lane = 0; lane < 4; lane++) {
            const unsigned position = position_of(step + half, lane);
            x[lane] = opaque((lanes){0} + message->words[message_index(round, position)]);
            constant[lane] = message_constant(round, position);
        }
        x[0] = opaque(__builtin_shufflevector(x[0], x[1], 0, 5, 2, 7));
        x[2] = opaque(__builtin_shufflevector(x[2], x[3], 0, 5, 2, 7));
        words[half] = constant ^ (lanes)ROW(blend_epi32)((native_row)x[0], (native_row)x[2],
                                                         WORD_BITS == 32 ? 0x0c : 0xf0);
    }
}
#endif

/* Lane i takes the word of lane i + distance. */
UB_INLINE lanes turn(lanes x, unsigned distance) {
    if (distance == 1)
        return __builtin_shufflevector(x, x, 1, 2, 3, 0);
    if (distance == 2)
        return __builtin_shufflevector(x, x, 2, 3, 0, 1);
    return __builtin_shufflevector(x, x, 3, 0, 1, 2);
}

UB_INLINE void run_rounds(lanes v[4], const uint8_t *block) {
    struct message message;
    load_message(&message, block);
    UB_UNROLL
    for (unsigned round = 0; round < ROUNDS; round++) {
        UB_UNROLL
        for (unsigned step = 0; step < 4; step += 2) {
            lanes words[2];
            select_words(words, &message, round, step);
            half_g(0, &v[0], &v[1], &v[2], &v[3], words[0]);
            half_g(1, &v[0], &v[1], &v[2], &v[3], words[1]);
            /* From columns to diagonals, or back. */
            v[0] = turn(v[0], 3 - step);
            v[3] = turn(v[3], 2);
            v[2] = turn(v[2], 1 + step);
        }
    }
}

#endif
