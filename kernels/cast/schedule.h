/* The key schedules of CAST5 and CAST6, which serve every kernel in both directions. */
#ifndef UB_CAST_SCHEDULE_H
#define UB_CAST_SCHEDULE_H

#include "kernels/cast/tables.h"

enum { CAST5_WORDS = 2, CAST6_WORDS = 4 };
enum { CAST5_MAX_ROUNDS = 16, CAST6_QUAD_ROUNDS = 12 };

/* Km and Kr. The rotation, below 32, has a whole word so that a plain load can broadcast it. */
struct cast_round_key {
    uint32_t mask, rotation;
};

struct cast5_schedule {
    struct cast_round_key keys[CAST5_MAX_ROUNDS];
    int rounds;
};

struct cast6_schedule {
    struct cast_round_key keys[CAST6_QUAD_ROUNDS][4];
};

void ub_cast5_set_key(void *schedule, const uint8_t *key, size_t key_bytes);
void ub_cast6_set_key(void *schedule, const uint8_t *key, size_t key_bytes);

#endif
