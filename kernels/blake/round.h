/* What a round is on every tier. The including file first defines `lanes`, a word or a vector of
 * words, and on that type opaque(x), which hides x from the optimiser, and
 * xor_rotate(early, late, bits), which is (early ^ late) >>> bits. */
#ifndef UB_BLAKE_ROUND_H
#define UB_BLAKE_ROUND_H

/* Which word of the message a round takes at `position`, from 0 to 15. */
UB_INLINE unsigned message_index(unsigned round, unsigned position) {
    static const uint8_t sigma[10][16] = {
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
        {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
        {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
        {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
        {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
        {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
        {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
        {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
        {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
    };
    return sigma[round % 10][position];
}

/* Which constant is XORed into that word. */
UB_INLINE unsigned constant_index(unsigned round, unsigned position) {
    return message_index(round, position ^ 1);
}

/* Keeps the compiler from holding words of the message in registers, or in copies on the stack. */
UB_INLINE void read_from_memory(const lanes *message) {
    __asm__ volatile("" : : "r"(message) : "memory");
}

/* The first or second half of G. Its speed is the latency from b back to b, so the message joins
 * `a` beforehand, and the compiler is kept from reordering the sum. */
UB_INLINE void half_g(unsigned half, lanes *a, lanes *b, lanes *c, lanes *d, lanes message) {
    *a = opaque(*a + message) + *b;
    *d = xor_rotate(*d, *a, rotations[2 * half]);
    *c += *d;
    *b = xor_rotate(*b, *c, rotations[2 * half + 1]);
}

#endif
