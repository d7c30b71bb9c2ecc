/* What calls leave in the vector registers and on the stack. Each life runs twice under each of
 * two sets of secrets: a byte that follows the secrets is residue, however it was derived.
 * Usage: test_memory_residue TARGET [--report]
 * The report gives the most residue on the stack after each kind of call, in bytes, and its depth.
 */
#include "test/memory/lives.h"

#include <stdio.h>
#include <ublock/ublock.h>

#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(UB_SANITIZED)
#include <cpuid.h>

enum { RUNS = 4, MAX_CALLS = 20, XSAVE_BYTES = 2688, STACK_BYTES = 64 * 1024 };
/* XSAVE's bits for xmm, the high halves of ymm and zmm, the masks, and zmm16 to zmm31. */
enum { VECTOR_STATE = 0xe6 };
/* XSAVE's note of the parts in use is no register, and a context switch may change it. */
enum { PARTS_IN_USE_OFFSET = 512 };

static struct snapshot {
    _Alignas(64) uint8_t registers[XSAVE_BYTES];
    uint8_t stack[STACK_BYTES];
    enum call call;
} (*snapshots)[MAX_CALLS], *next;

static struct secrets alternatives[2];
static bool has_xsave, reporting;
static struct residue { size_t bytes, depth; } worst[UB_CIPHER_COUNT + 1][CALL_COUNT];

/* The test's own copying must not count. */
void before_call(void) {
    static const _Alignas(64) uint8_t initial[XSAVE_BYTES] = {[24] = 0x80, 0x1f}; /* MXCSR */
    if (has_xsave)
        __asm__ volatile("xrstor %0" : : "m"(initial), "a"(VECTOR_STATE), "d"(0) : "memory");
    else
        __asm__ volatile("fxrstor %0" : : "m"(initial) : "memory");
}

UB_INLINE uint8_t *below_stack_pointer(void) {
    uint8_t *pointer = NULL;
    __asm__ volatile("mov %%rsp, %0" : "=r"(pointer));
    return pointer - STACK_BYTES;
}

/* `rep movsb` needs neither stack nor vector registers. */
UB_INLINE void move_bytes(void *to, const void *from, size_t bytes) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(bytes) : : "memory");
}

void after_call(enum call call) {
    if (has_xsave)
        __asm__ volatile("xsave %0" : "+m"(next->registers) : "a"(VECTOR_STATE), "d"(0));
    else
        __asm__ volatile("fxsave %0" : "+m"(next->registers));
    if (reporting || call == FREE)
        move_bytes(next->stack, below_stack_pointer(), STACK_BYTES);
    ub_store_le64(next->registers + PARTS_IN_USE_OFFSET, 0);
    next++->call = call;
}

UB_NOINLINE void live(const void *argument) {
    static const uint8_t zeros[STACK_BYTES];
    const struct life *life = argument;
    move_bytes(below_stack_pointer(), zeros, STACK_BYTES);
    life->run(life);
}

/* Returns the number of calls. A first life here counts them, and binds the symbols they use. */
static size_t take_snapshots(const struct life *life) {
    next = snapshots[0];
    live(life);
    const size_t calls = (size_t)(next - snapshots[0]);
    for (size_t run = 0; run < RUNS; run++) {
        secrets = alternatives[run == 1 || run == 2]; /* `run` itself may reach the stack */
        next = snapshots[run];
        for (size_t call = 0; call < calls; call++) /* a part out of use need not be saved */
            memset(next[call].registers, 0, XSAVE_BYTES);
        run_in_copy(live, life);
    }
    return calls;
}

/* `first` points into the first run's snapshot. */
static struct residue find_residue(const uint8_t *first, size_t bytes) {
    struct residue residue = {0};
    const size_t run = sizeof snapshots[0];
    for (const uint8_t *at = first; at < first + bytes; at += 8) {
        if (memcmp(at, at + run, 8) == 0 || memcmp(at, at + 3 * run, 8) != 0 ||
            memcmp(at + run, at + 2 * run, 8) != 0)
            continue;
        residue.depth = residue.bytes ? residue.depth : (size_t)(first + bytes - at);
        for (size_t i = 0; i < 8; i++)
            residue.bytes += at[i] != at[run + i];
    }
    return residue;
}

static void check_life(const struct life *life) {
    const size_t calls = take_snapshots(life);
    for (const struct snapshot *s = snapshots[0]; s < snapshots[0] + calls; s++) {
        const struct residue in_registers = find_residue(s->registers, XSAVE_BYTES);
        if (in_registers.bytes > 0) {
            fprintf(stderr, "after %s, at byte %zu of the XSAVE area:\n", call_names[s->call],
                    XSAVE_BYTES - in_registers.depth);
            fail(__FILE__, __LINE__, "a register holds a secret");
        }
        CHECK(s->call != FREE || find_residue(s->stack, STACK_BYTES).bytes == 0);
        if (!reporting)
            continue;
        const struct residue stack = find_residue(s->stack, STACK_BYTES);
        struct residue *most =
            &worst[life->digest ? UB_CIPHER_COUNT : life->algorithm->cipher][s->call];
        most->bytes = stack.bytes > most->bytes ? stack.bytes : most->bytes;
        most->depth = stack.depth > most->depth ? stack.depth : most->depth;
    }
}

static struct library_call {
    enum ublock_variant variant;
    enum ublock_mode mode;
    enum ublock_direction direction;
    size_t jobs, bytes;
} library_call;

/* One call is a whole life in libublock, and must leave as little as a context's last. */
static void run_library_call(const struct life *life) {
    enum { MAX_JOBS = 40 };
    static uint8_t out[sizeof secrets.text];
    static struct ublock_job jobs[MAX_JOBS];
    const struct library_call call = library_call;
    const size_t key_bytes = call.variant == UBLOCK_128_128 ? 16 : 32;
    const size_t block_bytes = call.variant == UBLOCK_256_256 ? 32 : 16;
    (void)life;
    CHECK(call.jobs <= MAX_JOBS && call.jobs * call.bytes <= sizeof out);
    for (size_t i = 0, at = 0; i < call.jobs; i++, at += call.bytes)
        jobs[i] = (struct ublock_job){secrets.key,       key_bytes, secrets.text, block_bytes,
                                      secrets.text + at, out + at,  call.bytes};
    before_call();
    const enum ublock_status status =
        ublock_crypt_many(call.variant, call.mode, call.direction, jobs, call.jobs, NULL);
    after_call(FREE);
    CHECK(status == UBLOCK_OK);
}

static void check_library(void) {
    static const enum ublock_variant variants[] = {UBLOCK_128_128, UBLOCK_128_256, UBLOCK_256_256};
    static const enum ublock_mode modes[] = {UBLOCK_ECB, UBLOCK_CBC, UBLOCK_CTR};
    static const struct {
        size_t jobs, bytes;
    } shapes[] = {{1, 4096}, {2, 64}, {4, 64}, {8, 64}, {16, 64}, {40, 96}};
    for (size_t i = 0; i < UB_COUNT(variants) * UB_COUNT(modes) * 2; i++) {
        for (size_t j = 0; j < UB_COUNT(shapes); j++) {
            library_call = (struct library_call){variants[i / 6], modes[i / 2 % 3],
                                                 i % 2 ? UBLOCK_ENCRYPT : UBLOCK_DECRYPT,
                                                 shapes[j].jobs, shapes[j].bytes};
            describe("libublock, variant %d, mode %d, direction %d, %zu jobs", library_call.variant,
                     library_call.mode, library_call.direction, library_call.jobs);
            check_life(&(struct life){.run = run_library_call});
        }
    }
}

static void report(void) {
    for (size_t i = 0; i <= UB_CIPHER_COUNT; i++) {
        printf("%-10s", i < UB_CIPHER_COUNT ? ub_cipher_name((enum ub_cipher_id)i) : "BLAKE");
        for (enum call call = INIT; call < CALL_COUNT; call++)
            printf("  %s %4zu in %5zu", call_names[call], worst[i][call].bytes,
                   worst[i][call].depth);
        printf("\n");
    }
}

UB_NOINLINE void leak_key(void) {
    volatile uint8_t copy[256];
    copy[0] = secrets.key[0];
    (void)copy;
    __asm__ volatile("movups %0, %%xmm9" : : "m"(secrets.key) : "xmm9");
}

static void run_leaky_life(const struct life *life) {
    (void)life;
    before_call();
    leak_key();
    after_call(FREE);
}

int main(int argc, char **argv) {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    CHECK(argc == 2 || argc == 3);
    has_xsave = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_OSXSAVE;
    reporting = argc == 3;
    snapshots = shared_with_copies(RUNS * sizeof *snapshots);
    load_provider(argv[1]);
    random_fill(alternatives, sizeof alternatives);
    secrets = alternatives[0];

    describe("planted leaks");
    take_snapshots(&(struct life){.run = run_leaky_life});
    CHECK(find_residue(snapshots[0]->registers, XSAVE_BYTES).bytes == 16);
    CHECK(find_residue(snapshots[0]->stack, STACK_BYTES).bytes == 1);

    for_each_life(check_life);
    if (reporting)
        report();
    else
        check_library();
    return 0;
}
#else
void before_call(void) {
}

void after_call(enum call call) {
    (void)call;
}

int main(void) {
    printf("skipped: needs an optimised x86-64 build without sanitizers\n");
    return EXIT_SKIP;
}
#endif
