#include "kernels/modes/pipes.h"

#include "kernels/modes/cbc.h"
#include "kernels/modes/ctr.h"
#include "kernels/modes/registers.h"

_Static_assert(UB_CHUNK_BYTES / UB_MAX_BLOCK_BYTES >= UB_MAX_PIPES, "a block of each fits a chunk");

/* What is left to do of one pipe. */
struct run {
    struct ub_position *at;
    uint8_t *out;
    const uint8_t *in;
    size_t bytes;
};

UB_INLINE void advance(struct run *run, size_t bytes) {
    run->out += bytes;
    run->in += bytes;
    run->bytes -= bytes;
}

void ub_pipes_start(struct ub_pipes *pipes, const uint8_t *const *ivs, size_t iv_bytes,
                    size_t count) {
    pipes->count = count;
    pipes->running = false;
    for (size_t i = 0; i < count; i++) {
        memset(pipes->at[i].chain, 0, UB_MAX_BLOCK_BYTES);
        ub_block_copy(pipes->at[i].chain, ivs[i], iv_bytes);
        pipes->at[i].partial = 0;
    }
}

/* Makes one pipe's call on the stream. */
static enum ub_status alone(enum ub_status (*call)(struct ub_stream *, struct ub_transfer *),
                            struct ub_stream *stream, struct ub_position *at,
                            struct ub_transfer *transfer) {
    stream->at = *at;
    const enum ub_status status = call(stream, transfer);
    *at = stream->at;
    return status;
}

/* Block i of the batch is the chaining value of run i. */
UB_INLINE void encrypt_in_step(struct ub_stream *stream, struct run *runs, size_t count,
                               size_t bytes, size_t block_bytes) {
    uint8_t *batch = stream->masks;
    for (size_t i = 0; i < count; i++)
        ub_xor(batch + i * block_bytes, runs[i].at->chain, runs[i].in, block_bytes);
    for (size_t at = 0; at < bytes; at += block_bytes) {
        ub_stream_ecb(stream, UB_ENCRYPT, batch, batch, count * block_bytes);
        for (size_t i = 0; i < count; i++) {
            uint8_t *block = batch + i * block_bytes;
            memcpy(runs[i].out + at, block, block_bytes);
            if (at + block_bytes < bytes)
                ub_xor(block, block, runs[i].in + at + block_bytes, block_bytes);
            else
                memcpy(runs[i].at->chain, block, block_bytes);
        }
    }
}

/* Runs of whole blocks. The shortest sets the pace, and leaves the batch when it is done. */
static void encrypt_cbc(struct ub_stream *stream, struct run *runs, size_t count) {
    while (count > 1) {
        size_t bytes = SIZE_MAX, left = 0;
        for (size_t i = 0; i < count; i++)
            bytes = ub_min(bytes, runs[i].bytes);
        UB_WITH_CONSTANT_BLOCK(encrypt_in_step, stream->block_bytes, stream, runs, count, bytes);
        for (size_t i = 0; i < count; i++) {
            advance(&runs[i], bytes);
            if (runs[i].bytes > 0)
                runs[left++] = runs[i];
        }
        count = left;
    }
    if (count == 1)
        ub_stream_chain(stream, runs->at->chain, runs->out, runs->in, runs->bytes);
}

/* The part of a run that a shared chunk holds, from `offset` on. */
struct share {
    struct run run;
    size_t offset;
};

/* CTR and CBC decryption: the runs' blocks are packed end to end into chunks. In CTR, `at.chain`
 * is the counter of the current block, which is made again if `at.partial` bytes of it are used. */
static void crypt_packed(struct ub_stream *stream, struct run *runs, size_t count) {
    const size_t block_bytes = stream->block_bytes;
    const bool is_cbc = stream->mode->blockwise;
    for (struct run *run = runs; run < runs + count;) {
        struct share shares[UB_MAX_PIPES], *end = shares;
        size_t filled = 0;
        while (run < runs + count && filled < UB_CHUNK_BYTES) {
            struct ub_position *at = run->at;
            const size_t skipped = is_cbc ? 0 : at->partial;
            const size_t bytes = ub_min(run->bytes, UB_CHUNK_BYTES - filled - skipped);
            *end++ = (struct share){{at, run->out, run->in, bytes}, filled + skipped};
            if (is_cbc) {
                memcpy(stream->masks + filled, run->in, bytes);
            } else {
                const enum ub_counter_layout layout = stream->mode->counter;
                stream->loops->count(stream->masks + filled, at->chain, layout, block_bytes,
                                     ub_round_up(skipped + bytes, block_bytes));
                ub_counter_add(at->chain, layout, block_bytes,
                               ub_blocks_in(skipped + bytes, block_bytes));
                at->partial = (skipped + bytes) & (block_bytes - 1);
            }
            filled += ub_round_up(skipped + bytes, block_bytes);
            advance(run, bytes);
            run += run->bytes == 0;
        }
        ub_stream_ecb(stream, is_cbc ? UB_DECRYPT : UB_ENCRYPT, stream->staging, stream->masks,
                      filled);
        for (const struct share *share = shares; share < end; share++) {
            const struct run *part = &share->run;
            const uint8_t *crypted = stream->staging + share->offset;
            if (is_cbc)
                ub_cbc_unchain(stream, part->at->chain, part->out, crypted,
                               stream->masks + share->offset, part->bytes);
            else
                stream->loops->xor_forward(part->out, part->in, crypted, part->bytes);
        }
    }
}

/* Takes the ragged ends off a CBC transfer, and leaves a run of whole blocks that may be empty. */
static struct run whole_blocks(struct ub_stream *stream, struct ub_position *at,
                               const struct ub_transfer *transfer) {
    struct run run = {at, transfer->out, transfer->in, transfer->written};
    size_t taken = 0;
    /* A stream knows how to write behind its input, or ahead of it. */
    if (run.bytes == 0 || ub_strictly_inside(run.in, run.out, run.bytes) ||
        (at->partial > 0 && run.in == run.out)) {
        struct ub_transfer all = *transfer;
        alone(ub_stream_update, stream, at, &all);
        return (struct run){0};
    }
    if (at->partial > 0) {
        taken = stream->block_bytes - at->partial;
        memcpy(at->pending + at->partial, run.in, taken);
        struct ub_transfer first = {run.out, run.bytes, at->pending, stream->block_bytes, 0};
        alone(ub_stream_update_whole, stream, at, &first);
        run = (struct run){at, run.out + first.bytes, run.in + taken, run.bytes - first.bytes};
    }
    at->partial = transfer->bytes - taken - run.bytes;
    memcpy(at->pending, run.in + run.bytes, at->partial);
    return run;
}

static void turn_ivs_into_counters(struct ub_pipes *pipes, struct ub_stream *stream) {
    const size_t block_bytes = stream->block_bytes;
    for (size_t i = 0; i < pipes->count; i++)
        ub_block_copy(stream->masks + i * block_bytes, pipes->at[i].chain, block_bytes);
    ub_ctr_from_dstu_ivs(stream, stream->masks, pipes->count * block_bytes);
    for (size_t i = 0; i < pipes->count; i++)
        ub_block_copy(pipes->at[i].chain, stream->masks + i * block_bytes, block_bytes);
}

enum ub_status ub_pipes_update(struct ub_pipes *pipes, struct ub_stream *stream,
                               struct ub_transfer *transfers) {
    const bool is_cbc = stream->mode->blockwise;
    for (size_t i = 0; i < pipes->count; i++) {
        const enum ub_status status = ub_stream_admit(stream, &pipes->at[i], &transfers[i]);
        if (status != UB_OK) {
            while (i > 0)
                transfers[--i].written = 0;
            return status;
        }
    }
    if (!pipes->running && stream->mode == &ub_mode_dstu_ctr)
        turn_ivs_into_counters(pipes, stream);
    pipes->running = true;

    struct run runs[UB_MAX_PIPES];
    size_t count = 0;
    for (size_t i = 0; i < pipes->count; i++) {
        const struct ub_transfer *transfer = &transfers[i];
        if (transfer->bytes == 0)
            continue;
        runs[count] =
            is_cbc ? whole_blocks(stream, &pipes->at[i], transfer)
                   : (struct run){&pipes->at[i], transfer->out, transfer->in, transfer->bytes};
        count += runs[count].bytes > 0;
    }
    (is_cbc && stream->direction == UB_ENCRYPT ? encrypt_cbc : crypt_packed)(stream, runs, count);
    ub_clear_registers(&stream->cpu);
    return UB_OK;
}

enum ub_status ub_pipes_finish(struct ub_pipes *pipes, struct ub_stream *stream,
                               struct ub_transfer *transfers) {
    const size_t block_bytes = stream->block_bytes;
    const bool adds_padding =
        stream->has_key && ub_stream_is_padded(stream) && stream->direction == UB_ENCRYPT;
    enum ub_status first_failure = UB_OK;
    struct run runs[UB_MAX_PIPES];
    size_t count = 0;
    for (size_t i = 0; i < pipes->count; i++) {
        struct ub_position *at = &pipes->at[i];
        struct ub_transfer *transfer = &transfers[i];
        if (adds_padding && transfer->out && transfer->capacity >= block_bytes) {
            ub_position_pad(at, block_bytes);
            at->partial = 0;
            runs[count++] = (struct run){at, transfer->out, at->pending, block_bytes};
            transfer->written = block_bytes;
        } else {
            const enum ub_status status = alone(ub_stream_finish, stream, at, transfer);
            first_failure = first_failure == UB_OK ? status : first_failure;
        }
    }
    encrypt_cbc(stream, runs, count);
    pipes->running |= stream->mode->blockwise && stream->has_key;
    ub_clear_registers(&stream->cpu);
    return first_failure;
}
