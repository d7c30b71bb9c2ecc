#include "bench/timer.h"

#include "kernels/common.h"

#include <time.h>

double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

double clock_ghz(void) {
    enum { LOOPS = 500, ADDITIONS = 64 };
    double best = 0;
    for (int run = 0; run < 8; run++) {
        /* The step is a register: some cores fold additions of constants at rename. */
        uint64_t sum = 0, step = ub_opaque(3);
        const double start = now_ns();
        for (int i = 0; i < LOOPS; i++) {
            UB_UNROLL
            for (int j = 0; j < ADDITIONS; j++) {
                sum += step;
                __asm__ volatile("" : "+r"(sum));
            }
        }
        const double ghz = LOOPS * ADDITIONS / (now_ns() - start);
        best = ghz > best ? ghz : best;
    }
    return best;
}

static double time_calls(void (*work)(void *), void *argument, long calls) {
    const double start = now_ns();
    for (long i = 0; i < calls; i++)
        work(argument);
    return (now_ns() - start) / (double)calls;
}

double best_cycles(void (*work)(void *), void *argument, double total_ms) {
    const double deadline = now_ns() + total_ms * 1e6;
    double best_ns = time_calls(work, argument, 1), ghz = clock_ghz();
    do {
        const double ns = time_calls(work, argument, 1 + (long)(20000 / (best_ns + 1)));
        if (ns < best_ns * 0.99)
            ghz = clock_ghz();
        best_ns = ns < best_ns ? ns : best_ns;
    } while (now_ns() < deadline);
    return best_ns * ghz;
}
