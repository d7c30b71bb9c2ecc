/* The constant-time kernel. The state stays in words, for the additions and rotations, and turns
 * into byte planes for g. Two vectors of first words and two of second words fill four planes, so
 * one pass through the S-boxes and the matrix serves both of a round's uses of g. */
#include "kernels/twofish/lookup.h"
#include "kernels/twofish/mds.h"

enum { GROUP_WORDS = 2, MAX_GROUPS = 2 };
#include "kernels/twofish/vector.h"

UB_INLINE struct half apply_g(const struct twofish_schedule *schedule, const struct half *x) {
    /* Sorts the bytes of each lane by S-box; the second order also rotates the words by 8. */
    static const uint8_t by_box[2][16] = {{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
                                          {3, 7, 11, 15, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14}};
    ub_vec planes[4], words[4];
    UB_UNROLL
    for (int i = 0; i < GROUP_WORDS; i++) {
        planes[i] = ub_vec_shuffle(x->first[i], ub_vec_load_lane(by_box[0]));
        planes[2 + i] = ub_vec_shuffle(x->second[i], ub_vec_load_lane(by_box[1]));
    }
    ub_vec_transpose_words(planes);
    UB_UNROLL
    for (int j = 0; j < 4; j++)
        planes[j] = look_up(schedule->boxes[j], planes[j]);
    multiply_by_mds(planes);
    ub_planes_to_words(words, planes);
    return (struct half){{words[0], words[1]}, {words[2], words[3]}};
}
