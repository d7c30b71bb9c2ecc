/* For tuning: times each kernel on its own, then the whole ladder at every length, which shows
 * where each `min_blocks` belongs. Usage: bench_kernels TARGET [CIPHER-PREFIX] */
#include "bench/timer.h"
#include "kernels/key.h"
#include "test/reference/reference.h"
#include "test/support/check.h"
#include "test/support/targets.h"

#include <stdio.h>
#include <string.h>

static _Alignas(4096) uint8_t data[2 * UB_MAX_BATCH_BYTES], schedule[32768];

struct job {
    struct ub_key key;
    const struct ub_kernel *kernel;
    enum ub_direction direction;
    size_t key_bytes, blocks;
};

static void run_set_key(void *argument) {
    struct job *job = argument;
    ub_key_set(&job->key, data, job->key_bytes);
}

static void run_prepare(void *argument) {
    const struct job *job = argument;
    job->kernel->prepare(schedule);
}

static void run_kernel(void *argument) {
    const struct job *job = argument;
    job->kernel->crypt(schedule, data, data, job->blocks);
}

static void run_chain(void *argument) {
    const struct job *job = argument;
    job->key.cipher->chain(schedule, data + UB_MAX_BATCH_BYTES, data, data, job->blocks);
}

static void run_ladder(void *argument) {
    struct job *job = argument;
    ub_key_crypt(&job->key, job->direction, data, data, job->blocks);
}

static void time_kernels(struct job *job) {
    const size_t bulk_blocks = UB_MAX_BATCH_BYTES / job->key.cipher->block_bytes;
    job->kernel = job->key.cipher->kernels[job->direction];
    do {
        const double prepare = job->kernel->prepare ? best_cycles(run_prepare, job, 3) : 0;
        job->blocks = job->kernel->batch_blocks;
        const double batch = best_cycles(run_kernel, job, 5);
        job->blocks = bulk_blocks;
        printf("    %-12s %7.3f c/B; %6.0f cycles for a batch of %zu, %.0f to prepare\n",
               job->kernel->name, best_cycles(run_kernel, job, 30) / UB_MAX_BATCH_BYTES, batch,
               job->kernel->batch_blocks, prepare);
    } while (job->kernel++->min_blocks > 1);
}

/* The worst ratio of a message's cost to that of a longer one. */
static void find_cliff(struct job *job) {
    double cheapest_longer = 1e30, worst = 0;
    size_t worst_blocks = 0;
    for (job->blocks = (UB_MAX_BATCH_BYTES + 1024) / job->key.cipher->block_bytes; job->blocks > 0;
         job->blocks--) {
        const double cycles = best_cycles(run_ladder, job, 0.2);
        if (cycles / cheapest_longer > worst) {
            worst = best_cycles(run_ladder, job, 3) / cheapest_longer;
            worst_blocks = job->blocks;
        }
        cheapest_longer = cycles < cheapest_longer ? cycles : cheapest_longer;
    }
    printf("    worst cliff: %zu blocks cost %.2f times a longer message\n", worst_blocks, worst);
}

static void time_cipher(const char *name, const struct ub_cipher *cipher, size_t key_bytes) {
    struct job job = {.key = {.cipher = cipher, .schedule = schedule}, .key_bytes = key_bytes};
    printf("%s, %zu-byte key: set-up %.0f cycles", name, key_bytes,
           best_cycles(run_set_key, &job, 10));
    job.blocks = 1024 / cipher->block_bytes;
    printf(", chain %.2f c/B\n", best_cycles(run_chain, &job, 30) / 1024);
    for (int encrypt = 1; encrypt >= 0; encrypt--) {
        job.direction = encrypt ? UB_ENCRYPT : UB_DECRYPT;
        puts(encrypt ? "  encryption" : "  decryption");
        time_kernels(&job);
        find_cliff(&job);
    }
}

int main(int argc, char **argv) {
    CHECK(argc >= 2);
    const struct ub_cpu cpu = cpu_for_target(argv[1]);
    const char *prefix = argc > 2 ? argv[2] : "";
    random_fill(data, sizeof data);
    for (enum ub_cipher_id id = 0; id < UB_CIPHER_COUNT; id++) {
        const char *name = ub_cipher_name(id);
        if (strncmp(name, prefix, strlen(prefix)) != 0)
            continue;
        const struct reference *model = references[id];
        /* uBlock and Kalyna run more rounds under their longer key. */
        if (model->key_step == model->min_key_bytes && model->key_step >= 16 &&
            model->min_key_bytes < model->max_key_bytes)
            time_cipher(name, ub_cipher_for(id, &cpu), model->min_key_bytes);
        time_cipher(name, ub_cipher_for(id, &cpu), model->max_key_bytes);
    }
    return 0;
}
