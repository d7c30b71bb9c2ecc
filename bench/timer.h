/* Timing in core cycles on a noisy machine: the best of many short runs. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

#include <stddef.h>

double now_ns(void);

/* The core's clock at this moment, from a chain of dependent additions. */
double clock_ghz(void);

/* One call's time, and the clock just after it. Zero until there is one. */
struct timing {
    double ns, ghz;
};

/* Spends about `total_ms` milliseconds on 20-microsecond runs of `work`, and keeps the best. */
void improve_timing(struct timing *best, void (*work)(void *), void *argument, double total_ms);

/* A line of report.py's input. */
void print_row(const char *subject, const char *operation, size_t bytes, const char *peer,
               struct timing timing);

/* The cycles of the best call. */
double best_cycles(void (*work)(void *), void *argument, double total_ms);

#endif
