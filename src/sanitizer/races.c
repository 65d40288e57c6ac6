/* The race detector. Each word remembers its last write and two other accesses. A new access races
 * with one of those if they conflict and nothing (ordering.c) puts the old one first. That does not
 * depend on the order in which the threads happened to run. */
#include "sanitizer/checks.h"

/* How far after a load the store or atomic that it prepares for may come. */
enum { PEEK_DISTANCE = 48 };
enum { WHOLE_WORD = 0xf };

typedef struct {
    Step *step;
    const Op *op;
    const Effect *effect;
    BlockChecks *block;
    int warp_shift;
    Epoch epoch;
    /* The earlier instruction last dealt with, for the other lanes to skip. */
    int told_pc;
} Checker;

/* Code may look at a value before it tries an atomic that does no harm if the look was stale:
 * `old = *p` ahead of a loop around atomicCAS, or `if (x > *p) atomicMax(p, x)`. */
static bool prepares_atomic(const Step *step, int pc)
{
    const Program *program = step->executor->program;
    int end = MINIMUM(pc + PEEK_DISTANCE, program_function_at(program, pc)->end_pc);
    for (const Instruction *next = &program->code.items[pc]; pc < end; pc++, next++) {
        if (next->op == OP_BARRIER || next->op == OP_WARP_BARRIER)
            return false;
        if (next->op == OP_ATOMIC)
            return next->atomic != ATOMIC_ADD && next->atomic != ATOMIC_XOR &&
                   next->atomic != ATOMIC_INCREMENT && next->atomic != ATOMIC_DECREMENT;
    }
    return false;
}

/* A volatile store after a fence is how a flag was raised before CUDA had atomic stores. */
static StampKind kind_of(const Checker *checker, int thread)
{
    const Instruction *instruction = checker->op->instruction;
    if (checker->op->mode == MODE_READ)
        return instruction->is_volatile ? STAMP_PEEK : STAMP_READ;
    bool is_fenced = checker->block->threads[thread].fenced || checker->block->fenced;
    return checker->op->mode == MODE_UPDATE || (instruction->is_volatile && is_fenced)
               ? STAMP_ATOMIC
               : STAMP_WRITE;
}

ALWAYS_INLINE bool conflict(Stamp a, Stamp b)
{
    return (a.bytes & b.bytes) && (a.kind == STAMP_WRITE || b.kind == STAMP_WRITE ||
                                   (a.kind ^ b.kind) == (STAMP_READ ^ STAMP_ATOMIC));
}

void stored_bytes(const Step *step, const Op *op, int lane, uint8_t *bytes)
{
    for (int i = 0; i < op->piece_count; i++) {
        uint32_t word = lane_get(step->warp, step->call, op->pieces[i], lane, 1);
        memcpy(bytes + i * op->piece_bytes, &word, op->piece_bytes);
    }
}

/* What the word holds by the time that this lane stores: lanes before it go first. */
static bool stores_same_value(const Checker *checker, int lane, const Spot *spot)
{
    uint8_t mine[MAX_ACCESS_BYTES], before[MAX_ACCESS_BYTES] = {0};
    const Effect *effect = checker->effect;
    if (checker->op->source)
        return false; /* A copy's value is in no register, so assume the worst. */
    if (spot->bytes)
        memcpy(before, spot->bytes, checker->op->access_bytes);
    each_lane (other, effect->executed & ((UINT64_C(1) << lane) - 1))
        if (effect->accesses[0].addresses[other] == spot->address)
            stored_bytes(checker->step, checker->op, other, before);
    stored_bytes(checker->step, checker->op, lane, mine);
    return memcmp(mine, before, checker->op->access_bytes) == 0;
}

static bool is_update(const Program *program, const Instruction *load, const Instruction *store)
{
    return load->op == OP_LOAD && store->op == OP_STORE && load < store &&
           store - load < PEEK_DISTANCE && load->site != NONE && store->site != NONE &&
           string_equal(program->sites.items[load->site].text,
                        program->sites.items[store->site].text);
}

static const char *advice(const Checker *checker, const Finding *finding, Stamp earlier, Stamp now)
{
    const Program *program = checker->step->executor->program;
    const Instruction *first = &program->code.items[earlier.pc], *second = checker->op->instruction;
    if (finding->is_note)
        return "Both write the same value, so the result does not depend on their order";
    if (is_update(program, first, second) || is_update(program, second, first))
        return "Each reads, changes and writes it back, so updates get lost: use an atomic such as "
               "atomicAdd, or give each thread an element of its own";
    if (first == second)
        return "Whichever comes last wins: should each thread have an element of its own?";
    if (earlier.block != now.block)
        return "No barrier spans blocks: split the work into two launches, or use atomics";
    if ((earlier.thread ^ now.thread) >> checker->warp_shift == 0)
        return "Is a __syncthreads() missing between them? Even the lanes of one warp need a "
               "__syncwarp(), since they need not run in step";
    return "Is a __syncthreads() missing between them?";
}

static void describe_race(const Checker *checker, const Finding *finding, Stamp earlier, Stamp now,
                          Address address, Text *out)
{
    const Executor *executor = checker->step->executor;
    const Block *block = checker->step->warp->block;
    uint64_t other_block = earlier.block - checker->block->launch_serial;
    describe_thread_access(executor, block, block->index, now.thread, checker->op->instruction,
                           checker->op->mode & MODE_WRITE, address, out);
    text_format(out, " on line %d, and ", span_line(finding->span));
    describe_thread_access(
        executor, block, other_block, earlier.thread, &executor->program->code.items[earlier.pc],
        earlier.kind == STAMP_WRITE || earlier.kind == STAMP_ATOMIC, address, out);
    text_format(out, " on line %d, with nothing to put the two in order. %s",
                span_line(finding->other), advice(checker, finding, earlier, now));
}

static void examine(Checker *checker, Stamp earlier, Stamp now, const Spot *spot)
{
    Step *step = checker->step;
    Executor *executor = step->executor;
    if (earlier.pc == checker->told_pc ||
        is_ordered_by_release(executor, checker->block, earlier, now.thread))
        return;
    if (earlier.kind != STAMP_WRITE && now.kind != STAMP_WRITE &&
        prepares_atomic(step, now.kind == STAMP_READ ? now.pc : earlier.pc))
        return;
    int lane = now.thread % executor->spec->warp_size;
    Finding finding =
        finding_at(executor, step->warp, lane, FINDING_RACE,
                   call_span(executor->program, step->call, checker->op->instruction));
    finding.other = executor->program->code.items[earlier.pc].span;
    if (!span_is_users(finding.other))
        finding.other = finding.span;
    if (!finding_is_new(executor->sanitizer, &finding)) {
        checker->told_pc = earlier.pc;
        return;
    }
    finding.is_note = earlier.kind == STAMP_WRITE && now.kind == STAMP_WRITE &&
                      stores_same_value(checker, lane, spot);
    if (!finding_is_new(executor->sanitizer, &finding))
        return;
    Text message = {0};
    describe_race(checker, &finding, earlier, now, spot->address, &message);
    finding_add(executor->sanitizer, &finding, &message);
}

ALWAYS_INLINE bool is_concurrent(const Checker *checker, Stamp earlier, Stamp now)
{
    return !is_plainly_ordered(checker->block, checker->warp_shift, earlier, now.thread);
}

/* The further off a thread is, the fewer things can order it before a later one. */
ALWAYS_INLINE uint32_t distance(Stamp earlier, Stamp now)
{
    return (earlier.kind != now.kind) << 14 | (earlier.block != now.block) << 13 |
           (earlier.thread ^ now.thread);
}

ALWAYS_INLINE void remember(const Checker *checker, Cell *cell, Stamp now)
{
    Stamp *others = cell->others;
    if (now.kind == STAMP_WRITE) {
        cell->write = now;
        return;
    }
    bool is_worth_keeping = others[0].kind != now.kind || is_concurrent(checker, others[0], now);
    if (is_worth_keeping && others[0].epoch &&
        (distance(others[0], now) >= distance(others[1], now) ||
         !is_concurrent(checker, others[1], now)))
        others[1] = others[0];
    others[0] = now;
}

ALWAYS_INLINE void check_word(Checker *checker, Cell *cell, Stamp now, const Spot *spot)
{
    for (int i = 0; i < 2; i++)
        if (conflict(cell->others[i], now) && is_concurrent(checker, cell->others[i], now))
            examine(checker, cell->others[i], now, spot);
    if (conflict(cell->write, now) && is_concurrent(checker, cell->write, now))
        examine(checker, cell->write, now, spot);
    remember(checker, cell, now);
}

ALWAYS_INLINE bool is_recent_read(const BlockChecks *block, const Stamp *stamp)
{
    return stamp->epoch >= block->epoch && stamp->block == block->serial &&
           stamp->kind == STAMP_READ && stamp->bytes == WHOLE_WORD;
}

/* Most accesses are reads of a tile that was written before the last barrier. A word that
 * remembers readers from two warps, or two lanes of this warp just now, learns nothing from more.
 */
ALWAYS_INLINE bool is_well_read(const Checker *checker, const Cell *cell, unsigned thread)
{
    const BlockChecks *block = checker->block;
    const Stamp *others = cell->others;
    return cell->write.epoch < block->epoch && cell->write.block == block->serial &&
           is_recent_read(block, &others[0]) && is_recent_read(block, &others[1]) &&
           ((others[0].thread ^ others[1].thread) >> checker->warp_shift ||
            (others[0].epoch == checker->epoch && others[1].epoch == checker->epoch &&
             others[0].thread != others[1].thread &&
             (others[0].thread ^ thread) >> checker->warp_shift == 0));
}

static Checker checker_of(Step *step, const Op *op, const Effect *effect)
{
    const Executor *executor = step->executor;
    return (Checker){step,
                     op,
                     effect,
                     step->warp->block->core->checks,
                     first_lane(executor->spec->warp_size),
                     executor->sanitizer->epoch,
                     NONE};
}

/* Word n of the line has only ever met lane n of a warp, so what holds for one holds for all. */
bool check_line(Step *step, const Op *op, const Effect *effect, Cell *line)
{
    if (op->mode == MODE_UPDATE || op->instruction->is_volatile)
        return false;
    Checker checker = checker_of(step, op, effect);
    int thread = warp_thread(step->executor, step->warp, 0);
    Stamp now = {checker.epoch, checker.block->serial,     effect->pc,
                 thread,        kind_of(&checker, thread), WHOLE_WORD};
    if (op->mode == MODE_READ && is_well_read(&checker, line, thread))
        return true;
    Stamp earlier[] = {line->write, line->others[0], line->others[1]};
    for (int i = 0; i < COUNT_OF(earlier); i++)
        if (conflict(earlier[i], now) && is_concurrent(&checker, earlier[i], now))
            return false;
    remember(&checker, line, now);
    return true;
}

void spread_lines(const Cell *lines, int count, Cell *words)
{
    for (int word = 0; word < count * LINE_WORDS; word++) {
        Cell *cell = &words[word];
        *cell = lines[word / LINE_WORDS];
        Stamp *stamps[] = {&cell->write, &cell->others[0], &cell->others[1]};
        for (int i = 0; i < COUNT_OF(stamps); i++)
            stamps[i]->thread += stamps[i]->epoch ? word % LINE_WORDS : 0;
    }
}

void check_races(Step *step, const Op *op, const Effect *effect, const Spot *spots)
{
    Sanitizer *sanitizer = step->executor->sanitizer;
    BlockChecks *block = step->warp->block->core->checks;
    Checker checker = checker_of(step, op, effect);
    int first_thread = warp_thread(step->executor, step->warp, 0);
    unsigned bytes = (1u << MINIMUM(op->access_bytes, 4)) - 1;
    bool is_read = kind_of(&checker, first_thread) == STAMP_READ;
    bool reads_word = is_read && op->access_bytes <= 4;
    each_lane (lane, effect->executed) {
        const Spot *spot = &spots[lane];
        int thread = first_thread + (int)lane;
        if (!spot->cells || (reads_word && is_well_read(&checker, spot->cells, thread)))
            continue;
        Stamp now = {sanitizer->epoch,
                     block->serial,
                     effect->pc,
                     thread,
                     is_read ? STAMP_READ : kind_of(&checker, thread),
                     bytes << spot->address % 4};
        if (now.kind == STAMP_PEEK || now.kind == STAMP_ATOMIC)
            order_acquire(sanitizer, block, thread, spot->cells);
        for (int word = 0; 4 * word < op->access_bytes; word++)
            check_word(&checker, &spot->cells[word], now, spot);
        if (now.kind == STAMP_ATOMIC)
            order_release(sanitizer, block, thread, spot->cells);
    }
}
