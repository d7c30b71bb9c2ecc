/* Timing in core cycles on a noisy machine: the best of many short runs. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

double now_ns(void);

/* The core's clock at this moment, from a chain of dependent additions. */
double clock_ghz(void);

/* Cycles for one call of `work`, best of about `total_ms` milliseconds of 20-microsecond runs. */
double best_cycles(void (*work)(void *), void *argument, double total_ms);

#endif
