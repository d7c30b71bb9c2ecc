/* The core of a Blowfish or CAST round: each byte of a word selects a word from its own box, and
 * the four are combined from left to right, starting with the most significant byte's.
 *
 * The other headers here are methods of doing that to many blocks. A source file includes one of
 * them and then a cipher's rounds, which see the same names from each:
 *
 *   ub_words           the same word of UB_WORDS_BLOCKS blocks: an integer or a vector
 *   ways               how many of those go side by side; a constant, at most UB_MAX_WAYS
 *   ub_words_load      x[j][way] becomes big-endian word j of the blocks
 *   ub_words_store     the inverse
 *   ub_words_rotl      rotates by a distance that may be secret
 *   ub_words_slice     to the layout in which the method looks words up, and back again
 *   ub_box_tables      the form of the boxes that it reads
 *   ub_boxes_look_up   the lookups and their combination, from and to that layout */
#ifndef UB_BOXES_H
#define UB_BOXES_H

#include "kernels/common.h"

struct ub_boxes {
    _Alignas(64) uint32_t word[4][256];
};

/* byte[box][i][x] is byte i of word[box][x], the least significant first. */
struct ub_box_planes {
    _Alignas(64) uint8_t byte[4][4][256];
};

enum ub_operator { UB_ADD, UB_XOR, UB_SUBTRACT };

/* before[n - 1] joins box n to the result so far. */
struct ub_formula {
    enum ub_operator before[3];
};

typedef void ub_box_kernel(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks);

/* Defines the two kernels that call `crypt` with a direction as its last argument. */
#define UB_DEFINE_DIRECTIONS(linkage, crypt, encrypt, decrypt)                                     \
    linkage void encrypt(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {   \
        crypt(schedule, out, in, blocks, UB_ENCRYPT);                                              \
    }                                                                                              \
    linkage void decrypt(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {   \
        crypt(schedule, out, in, blocks, UB_DECRYPT);                                              \
    }

/* For integers and vectors alike. */
#define UB_OPERATE(op, a, b) ((op) == UB_ADD ? (a) + (b) : (op) == UB_XOR ? (a) ^ (b) : (a) - (b))

UB_INLINE uint32_t ub_boxes_combine(const struct ub_boxes *boxes, struct ub_formula formula,
                                    size_t a, size_t b, size_t c, size_t d) {
    uint32_t f = boxes->word[0][a];
    f = UB_OPERATE(formula.before[0], f, boxes->word[1][b]);
    f = UB_OPERATE(formula.before[1], f, boxes->word[2][c]);
    return UB_OPERATE(formula.before[2], f, boxes->word[3][d]);
}

#endif
