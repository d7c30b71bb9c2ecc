/* Searches for Serpent's S-box circuits and prints a header of kernels/serpent/circuits/:
 *
 *     cc -O2 -o search scripts/generate/serpent_circuits.c
 *     ./search ternary_small > kernels/serpent/circuits/ternary_small.h
 *
 * The method is a Metropolis walk over correct circuits. A step picks a gate, finds the rows of
 * the truth table on which the outputs depend on it, and builds a random replacement that agrees
 * with it on those rows. Only integers and a fixed seed are used, so every run prints the same.
 *
 * Every signal is kept zero on the zero input. That takes no NOT gates, and makes the circuit
 * compute S(x) ^ S(0); the key schedule puts S(0) back. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOXES = 8, BITS = 4, MAX_ARITY = 3, MAX_SIGNALS = 128, MAX_GATES = 40, NONE = -1 };

static const uint8_t sboxes[BOXES][16] = {
    {3, 8, 15, 1, 10, 6, 5, 11, 14, 13, 4, 2, 7, 0, 9, 12},
    {15, 12, 2, 7, 9, 0, 5, 10, 1, 11, 14, 8, 6, 13, 3, 4},
    {8, 6, 7, 9, 3, 12, 10, 15, 13, 1, 14, 4, 0, 11, 5, 2},
    {0, 15, 11, 8, 12, 9, 6, 3, 13, 1, 2, 4, 10, 7, 5, 14},
    {1, 15, 8, 3, 12, 0, 11, 6, 2, 5, 4, 10, 9, 14, 7, 13},
    {15, 5, 2, 11, 4, 10, 9, 12, 0, 3, 14, 8, 13, 6, 7, 1},
    {7, 2, 12, 5, 8, 4, 6, 11, 14, 9, 1, 15, 13, 3, 10, 0},
    {1, 13, 15, 0, 14, 8, 2, 11, 7, 4, 12, 10, 9, 3, 5, 6},
};

/* By direction: when the linear layer delivers each word, and how many operations lie between
 * each output and the end of the next linear layer. */
static const int arrival[2][BITS] = {{3, 0, 3, 1}, {1, 0, 1, 0}};
static const int remaining[2][BITS] = {{3, 2, 3, 1}, {4, 4, 4, 4}};

static const struct family {
    const char *name, *summary;
    int arity;
    /* A step that costs 8 more is taken half as often. A third input costs extra, because Zen 4
     * runs gates that have one at little more than half the rate of the others. */
    int gate_cost, third_input_cost, latency_cost;
    int steps;
} families[] = {
    {"binary_small", "few two-input gates", 2, 22, 0, 5, 700000},
    {"binary_shallow", "two-input gates in few layers", 2, 18, 0, 28, 700000},
    {"ternary_small", "few three-input gates", 3, 36, 6, 10, 400000},
    {"ternary_shallow", "three-input gates in few layers", 3, 30, 4, 50, 400000},
};

typedef uint16_t rows; /* a set of the 16 inputs, or the function that is one on them */

struct goal {
    rows ones, zeros; /* a signal meets the goal if it or its complement has these values */
};

struct gate {
    int8_t in[MAX_ARITY];
    uint8_t table; /* indexed by the inputs, the first in the highest place */
};

/* The first four signals are the inputs. An output gate has one input fewer than the others,
 * which leaves room for the round key. */
struct circuit {
    int arity, count;
    struct gate outputs[BITS], gates[MAX_SIGNALS];
    rows values[MAX_SIGNALS];
};

/* The signals that a new gate may read. */
struct pool {
    int count;
    int8_t members[MAX_SIGNALS];
};

static uint64_t random_state;

static int random_below(int limit) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 32) * (uint64_t)limit >> 32);
}

static struct goal exactly(rows value, rows care) {
    return (struct goal){value & care, (rows)~value & care};
}

static bool meets(rows value, struct goal goal) {
    value &= goal.ones | goal.zeros;
    return value == goal.ones || value == goal.zeros;
}

/* Groups the rows by the values of some signals, in the order of a gate's table. */
static void partition(rows cells[], const rows values[], const int8_t in[], int arity) {
    cells[0] = 0xffff;
    for (int size = 1; arity > 0; size *= 2) {
        const rows value = values[in[--arity]];
        for (int i = 0; i < size; i++) {
            cells[size + i] = cells[i] & value;
            cells[i] &= (rows)~value;
        }
    }
}

static rows evaluate(const struct gate *gate, int arity, const rows values[]) {
    rows cells[1 << MAX_ARITY], value = 0;
    partition(cells, values, gate->in, arity);
    for (int i = 0; i < 1 << arity; i++)
        value |= (rows)(cells[i] * (gate->table >> i & 1));
    return value;
}

/* Picks a table with which a gate meets the goal; its inputs must allow one. */
static void fill_table(const struct circuit *c, struct gate *gate, int arity, struct goal goal) {
    rows cells[1 << MAX_ARITY];
    partition(cells, c->values, gate->in, arity);
    int table = random_below(1 << (1 << arity));
    for (int i = 0; i < 1 << arity; i++)
        table = (table | !!(cells[i] & goal.ones) << i) & ~(!!(cells[i] & goal.zeros) << i);
    gate->table = (uint8_t)(table & 1 ? table ^ ((1 << (1 << arity)) - 1) : table);
}

static int8_t add_gate(struct circuit *c, struct gate gate, struct goal goal) {
    fill_table(c, &gate, c->arity, goal);
    c->gates[c->count] = gate;
    c->values[c->count] = evaluate(&gate, c->arity, c->values);
    return (int8_t)c->count++;
}

/* Given all inputs of a gate but the last, lists the goals that the last one has to meet. */
static int split_goal(const struct circuit *c, const struct gate *gate, int arity, struct goal goal,
                      struct goal parts[]) {
    rows cells[1 << MAX_ARITY];
    partition(cells, c->values, gate->in, arity - 1);
    int count = 0;
    for (int i = 0; i < 1 << (arity - 1); i++) {
        parts[count] = (struct goal){goal.ones & cells[i], goal.zeros & cells[i]};
        count += parts[count].ones && parts[count].zeros;
    }
    return count;
}

/* Picks, among all sets of inputs in the pool, one on which a gate can meet the goal. */
static bool pick_inputs(const struct circuit *c, const struct pool *pool, struct gate *gate,
                        int arity, struct goal goal) {
    int found = 0;
    for (int i = 0; i < (arity > 1 ? pool->count : 1); i++) {
        for (int j = i; j < (arity > 2 ? pool->count : i + 1); j++) {
            struct gate trial = {{pool->members[i], pool->members[j]}, 0};
            struct goal parts[1 << MAX_ARITY];
            const int count = split_goal(c, &trial, arity, goal, parts);
            for (int k = j; k < pool->count; k++) {
                int met = 0;
                while (met < count && meets(c->values[pool->members[k]], parts[met]))
                    met++;
                trial.in[arity - 1] = pool->members[k];
                if (met == count && random_below(++found) == 0)
                    *gate = trial;
            }
        }
    }
    return found > 0;
}

/* Finds inputs on which a gate can meet the goal, adding up to `budget` gates to the circuit.
 * All inputs but the last are drawn at random; the last is built to suit them. */
// NOLINTNEXTLINE(misc-no-recursion): `budget` bounds the depth.
static bool build_inputs(struct circuit *c, const struct pool *pool, struct gate *gate, int arity,
                         struct goal goal, int budget) {
    if (budget == 0)
        return pick_inputs(c, pool, gate, arity, goal);
    for (int i = 0; i < arity - 1; i++)
        gate->in[i] = pool->members[random_below(pool->count)];
    struct goal parts[1 << MAX_ARITY], rest = {0, 0};
    for (int i = split_goal(c, gate, arity, goal, parts) - 1; i >= 0; i--) {
        const bool inverted = random_below(2);
        rest.ones |= inverted ? parts[i].zeros : parts[i].ones;
        rest.zeros |= inverted ? parts[i].ones : parts[i].zeros;
    }
    struct gate last = {{0}, 0};
    if (!build_inputs(c, pool, &last, c->arity, rest, budget - 1))
        return false;
    gate->in[arity - 1] = add_gate(c, last, rest);
    return true;
}

static void rewire(struct gate *gate, int arity, const int8_t new_index[]) {
    for (int i = 0; i < arity; i++)
        gate->in[i] = new_index[gate->in[i]];
}

static void drop_unused_gates(struct circuit *c) {
    bool used[MAX_SIGNALS] = {false};
    for (int bit = 0; bit < BITS; bit++)
        for (int i = 0; i < c->arity - 1; i++)
            used[c->outputs[bit].in[i]] = true;
    for (int s = c->count - 1; s >= BITS; s--)
        for (int i = 0; used[s] && i < c->arity; i++)
            used[c->gates[s].in[i]] = true;
    int8_t new_index[MAX_SIGNALS] = {0, 1, 2, 3}, count = BITS;
    for (int s = BITS; s < c->count; s++) {
        if (!used[s])
            continue;
        rewire(&c->gates[s], c->arity, new_index);
        c->gates[count] = c->gates[s];
        c->values[count] = c->values[s];
        new_index[s] = count++;
    }
    for (int bit = 0; bit < BITS; bit++)
        rewire(&c->outputs[bit], c->arity - 1, new_index);
    c->count = count;
}

static bool replace_output(struct circuit *c, int bit, rows value, int budget) {
    struct pool pool = {0, {0}};
    for (; pool.count < c->count; pool.count++)
        pool.members[pool.count] = (int8_t)pool.count;
    if (!build_inputs(c, &pool, &c->outputs[bit], c->arity - 1, exactly(value, 0xffff), budget))
        return false;
    fill_table(c, &c->outputs[bit], c->arity - 1, exactly(value, 0xffff));
    return true;
}

static bool replace_gate(struct circuit *c, int old, const rows wanted[BITS], int budget) {
    /* Invert the gate, to see which gates depend on it and on which rows the outputs do. */
    const int count = c->count;
    struct pool pool = {0, {0}};
    bool depends[MAX_SIGNALS] = {false};
    rows values[MAX_SIGNALS], care = 0;
    int8_t new_index[MAX_SIGNALS];
    for (int s = 0; s < count; s++) {
        for (int i = 0; s > old && i < c->arity; i++)
            depends[s] |= depends[c->gates[s].in[i]];
        values[s] = depends[s] ? evaluate(&c->gates[s], c->arity, values) : c->values[s];
        new_index[s] = (int8_t)s;
        if (s == old) {
            depends[s] = true;
            values[s] ^= 0xffff;
        } else if (!depends[s]) {
            pool.members[pool.count++] = (int8_t)s;
        }
    }
    for (int bit = 0; bit < BITS; bit++)
        care |= evaluate(&c->outputs[bit], c->arity - 1, values) ^ wanted[bit];

    const struct goal goal = exactly(c->values[old], care);
    struct gate wire = {{0}, 0};
    if (!pick_inputs(c, &pool, &wire, 1, goal) && !build_inputs(c, &pool, &wire, 1, goal, budget))
        return false;
    new_index[old] = wire.in[0];
    fill_table(c, &wire, 1, goal);
    values[old] = evaluate(&wire, 1, c->values);
    if ((values[old] & care) != goal.ones)
        values[old] ^= 0xffff;

    /* The dependent gates move behind the new ones. */
    for (int s = old + 1; s < count; s++) {
        if (!depends[s])
            continue;
        struct gate gate = c->gates[s];
        values[s] = evaluate(&gate, c->arity, values);
        rewire(&gate, c->arity, new_index);
        new_index[s] = add_gate(c, gate, exactly(values[s], 0xffff));
    }
    for (int bit = 0; bit < BITS; bit++) {
        rewire(&c->outputs[bit], c->arity - 1, new_index);
        fill_table(c, &c->outputs[bit], c->arity - 1, exactly(wanted[bit], 0xffff));
    }
    return true;
}

static int ready_time(const struct gate *gate, int arity, const int times[]) {
    int latest = 0;
    for (int i = 0; i < arity; i++)
        latest = times[gate->in[i]] > latest ? times[gate->in[i]] : latest;
    return latest + 1;
}

static void time_signals(int times[], const struct circuit *c, bool inverse) {
    for (int s = 0; s < c->count; s++)
        times[s] = s < BITS ? arrival[inverse][s] : ready_time(&c->gates[s], c->arity, times);
}

/* The longest chain of operations in a whole round. */
static int latency(const struct circuit *c, bool inverse) {
    int times[MAX_SIGNALS], longest = 0;
    time_signals(times, c, inverse);
    for (int bit = 0; bit < BITS; bit++) {
        const int time =
            ready_time(&c->outputs[bit], c->arity - 1, times) + remaining[inverse][bit];
        longest = time > longest ? time : longest;
    }
    return longest;
}

static bool has_distinct_inputs(const struct gate *gate, int arity) {
    return gate->in[0] != gate->in[1] &&
           (arity == 2 || (gate->in[0] != gate->in[2] && gate->in[1] != gate->in[2]));
}

static int cost_of(const struct circuit *c, const struct family *family, bool inverse) {
    int cost = family->gate_cost * c->count + family->latency_cost * latency(c, inverse);
    for (int s = 0; c->arity == 3 && s < c->count; s++)
        if (s < BITS ? has_distinct_inputs(&c->outputs[s], 2)
                     : has_distinct_inputs(&c->gates[s], 3))
            cost += family->third_input_cost;
    return cost;
}

/* Any correct circuit: random gates, until the outputs can be built from them. */
static struct circuit first_circuit(int arity, const rows wanted[BITS]) {
    for (;;) {
        struct circuit c = {
            .arity = arity, .count = BITS, .values = {0xaaaa, 0xcccc, 0xf0f0, 0xff00}};
        while (c.count < 16) {
            struct gate gate = {{0}, 0};
            for (int i = 0; i < arity; i++)
                gate.in[i] = (int8_t)random_below(c.count);
            add_gate(&c, gate, exactly(0, 0));
        }
        int bit = 0;
        for (int attempt = 0; attempt < 1000 && bit < BITS; attempt++)
            bit += replace_output(&c, bit, wanted[bit], 1 + random_below(5));
        if (bit == BITS)
            return c;
    }
}

static struct circuit search(const struct family *family, int box, bool inverse) {
    rows wanted[BITS] = {0};
    for (int x = 0; x < 16; x++) {
        const int y = sboxes[box][x] ^ sboxes[box][0];
        for (int bit = 0; bit < BITS; bit++)
            wanted[bit] |= (rows)(((inverse ? x : y) >> bit & 1) << (inverse ? y : x));
    }
    struct circuit best = {0};
    int best_cost = INT32_MAX;
    random_state = 1;
    struct circuit current = first_circuit(family->arity, wanted);
    int current_cost = INT32_MAX;
    for (int step = 0; step < family->steps; step++) {
        struct circuit next = current;
        const int s = random_below(next.count), budget = random_below(3);
        if (s < BITS ? !replace_output(&next, s, wanted[s], budget)
                     : !replace_gate(&next, s, wanted, budget + 1))
            continue;
        drop_unused_gates(&next);
        const int cost = cost_of(&next, family, inverse);
        int tolerance = random_below(8);
        while (random_below(2))
            tolerance += 8;
        if (next.count > BITS + MAX_GATES || cost - tolerance > current_cost)
            continue;
        current = next;
        current_cost = cost;
        if (cost < best_cost) {
            best = next;
            best_cost = cost;
        }
    }
    return best;
}

static void print_signal(int s) {
    printf(s < BITS ? "x[%d]" : "t%d", s < BITS ? s : s - BITS);
}

/* Prints the expression for a gate; `bit` is the output's number, or NONE for an inner gate. */
static void print_gate(const struct circuit *c, const int times[], struct gate gate, int bit) {
    const int full_arity = bit == NONE ? c->arity : c->arity - 1;
    const rows value = evaluate(&gate, full_arity, c->values);
    int arity = 0;
    for (int i = 0; i < full_arity; i++)
        if (!memchr(gate.in, gate.in[i], (size_t)arity))
            gate.in[arity++] = gate.in[i];
    /* The last input to arrive goes first: on Zen 4 the other two take a cycle longer. */
    for (int i = 1; i < arity; i++) {
        const int8_t s = gate.in[i];
        if (times[s] > times[gate.in[0]]) {
            gate.in[i] = gate.in[0];
            gate.in[0] = s;
        }
    }
    fill_table(c, &gate, arity, exactly(value, 0xffff));

    static const char *const binary[16] = {
        [0x2] = "~a & b", [0x4] = "a & ~b", [0x6] = "a ^ b", [0x8] = "a & b", [0xe] = "a | b"};
    const char *format = arity == 3 ? "GATE(a, b, c, #)" : arity == 2 ? binary[gate.table] : NULL;
    int table = gate.table;
    if (bit != NONE) {
        format = arity == 2 ? "GATE(a, b, k, #)" : "a ^ k";
        table = 0;
        for (int i = 0; i < 8; i++)
            table |= ((gate.table >> i / 2 ^ i) & 1) << i;
    }
    if (!format)
        abort(); /* the gate does nothing: the walk was too short */
    for (; *format; format++) {
        if (strchr("abc", *format))
            print_signal(gate.in[*format - 'a']);
        else if (*format == 'k')
            printf("key[%d]", bit);
        else if (*format == '#')
            printf("0x%02x", (unsigned)table);
        else
            putchar(*format);
    }
    puts(";");
}

static void print_circuit(const struct circuit *c, int box, bool inverse) {
    int times[MAX_SIGNALS];
    time_signals(times, c, inverse);
    printf("\n/* %d gates and 4 with the key; a round is %d operations deep. */\n", c->count - BITS,
           latency(c, inverse));
    printf("UB_INLINE void %s%d(word y[4], const word x[4], const word key[4]) {\n",
           inverse ? "inverse_sbox" : "sbox", box);
    for (int s = BITS; s < c->count; s++) {
        printf("    const word t%d = ", s - BITS);
        print_gate(c, times, c->gates[s], NONE);
    }
    for (int bit = 0; bit < BITS; bit++) {
        printf("    y[%d] = ", bit);
        print_gate(c, times, c->outputs[bit], bit);
    }
    puts("}");
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < sizeof families / sizeof families[0]; i++) {
        const struct family *family = &families[i];
        if (strcmp(argv[1], family->name) != 0)
            continue;
        printf("/* Generated by scripts/generate/serpent_circuits.c (%s).\n"
               " * S-boxes of %s. See rounds.h for what they compute. */\n",
               family->name, family->summary);
        for (int inverse = 0; inverse < 2; inverse++) {
            for (int box = 0; box < BOXES; box++) {
                const struct circuit c = search(family, box, inverse);
                print_circuit(&c, box, inverse);
            }
        }
        return 0;
    }
    fputs("usage: search {binary,ternary}_{small,shallow}\n", stderr);
    return 2;
}
