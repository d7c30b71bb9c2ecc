/* The constant-time kernel. The state stays in words, for the additions and rotations, and turns
 * into byte planes for g. Two vectors of first words and two of second words fill four planes, so
 * one pass through the S-boxes and the matrix serves both of a round's uses of g. */
#include "kernels/twofish/lookup.h"
#include "kernels/twofish/mds.h"

/* Two ways fill a set of planes. AVX2 has the registers for only one set at a time. */
enum { MIN_WAYS = 2, MAX_WAYS = UB_AVX512 ? 8 : 4, STEP_WAYS = UB_AVX512 ? 8 : 2 };
#include "kernels/twofish/vector.h"

UB_INLINE void apply_g(const struct twofish_schedule *schedule, word t0[], word t1[],
                       const word a[], const word b[], size_t ways) {
    /* Sorts the bytes of each lane by S-box; the second order also rotates the words by 8. */
    static const uint8_t by_box[2][16] = {{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
                                          {3, 7, 11, 15, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14}};
    ub_vec planes[STEP_WAYS / 2][4];
    UB_UNROLL
    for (size_t set = 0; set < ways / 2; set++) {
        UB_UNROLL
        for (size_t i = 0; i < 2; i++) {
            planes[set][i] = ub_vec_shuffle(a[2 * set + i], ub_vec_load_lane(by_box[0]));
            planes[set][2 + i] = ub_vec_shuffle(b[2 * set + i], ub_vec_load_lane(by_box[1]));
        }
        ub_vec_transpose_words(planes[set]);
    }
    UB_UNROLL
    for (size_t j = 0; j < 4; j++) {
        UB_UNROLL
        for (size_t set = 0; set < ways / 2; set++)
            planes[set][j] = look_up(schedule->boxes[j], planes[set][j]);
    }
    UB_UNROLL
    for (size_t set = 0; set < ways / 2; set++)
        multiply_by_mds(planes[set]);
    UB_UNROLL
    for (size_t set = 0; set < ways / 2; set++) {
        ub_vec words[4];
        ub_planes_to_words(words, planes[set]);
        t0[2 * set] = words[0];
        t0[2 * set + 1] = words[1];
        t1[2 * set] = words[2];
        t1[2 * set + 1] = words[3];
    }
}
