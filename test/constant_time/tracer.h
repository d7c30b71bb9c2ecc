/* Single-steps this thread with the x86 trap flag, and records what each instruction shows to
 * someone who can watch caches, branch predictors and the clock. */
#ifndef TEST_TRACER_H
#define TEST_TRACER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_STEPS = 1 << 21 };

struct step {
    const void *instruction;
    /* A hash of the addresses that it uses, of the masks and vector indices that select among
     * them, and of the operands of a division. */
    uint64_t shown;
};

struct trace {
    size_t count;
    struct step steps[MAX_STEPS];
};

/* Fails where the trap flag does nothing, as under some emulators. */
bool tracer_init(void);

void tracer_start(struct trace *trace);
void tracer_stop(void);

#endif
