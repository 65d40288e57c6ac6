/* A happens-before race detector. Each word's cell remembers its last write and two other
 * accesses. A new access races with one of those if they conflict and the old one does not
 * happen before it. So the two need not have come close in time.
 *
 * As in FastTrack (Flanagan and Freund, 2009), an access is remembered as one thread and one
 * clock value. FastTrack keeps every concurrent reader; keeping two can miss a race, but invents
 * none. */
#include "sanitizer/racecheck.h"

#include "sanitizer/findings.h"
#include "sanitizer/happens_before.h"

/* How far after a load the store or atomic that it prepares for may come. */
enum { PEEK_DISTANCE = 48 };
enum { WHOLE_WORD = 0xf };

typedef struct {
    WarpStep *step;
    const Op *op;
    const Effect *effect;
    BlockChecks *block;
    int warp_shift;
    Epoch epoch;
    /* The earlier instruction last dealt with, for the other lanes to skip. */
    int told_pc;
} RaceChecker;

/* Code may look at a value before it tries an atomic that does no harm if the look was stale:
 * `old = *p` ahead of a loop around atomicCAS, or `if (x > *p) atomicMax(p, x)`. */
static bool prepares_atomic(const WarpStep *step, int pc)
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
static StampKind kind_of(const RaceChecker *checker, int thread)
{
    const Instruction *instruction = checker->op->instruction;
    if (checker->op->mode == MODE_READ)
        return instruction->is_volatile ? STAMP_PEEK : STAMP_READ;
    bool is_fenced = checker->block->threads[thread].fenced || checker->block->fenced;
    return checker->op->mode == MODE_UPDATE || (instruction->is_volatile && is_fenced)
               ? STAMP_ATOMIC
               : STAMP_WRITE;
}

/* They share a byte, and one is a plain write, or one is a plain read and the other an atomic. */
ALWAYS_INLINE bool conflict(AccessStamp a, AccessStamp b)
{
    return (a.bytes & b.bytes) && (a.kind == STAMP_WRITE || b.kind == STAMP_WRITE ||
                                   (a.kind ^ b.kind) == (STAMP_READ ^ STAMP_ATOMIC));
}

/* What the word holds by the time that this lane stores: lanes before it go first. */
static bool stores_same_value(const RaceChecker *checker, int lane, const LaneShadow *spot)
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

/* Whether the two are the halves of something like `count[i]++`. */
static bool is_update(const Program *program, const Instruction *load, const Instruction *store)
{
    return load->op == OP_LOAD && store->op == OP_STORE && load < store &&
           store - load < PEEK_DISTANCE && load->site != NONE && store->site != NONE &&
           string_equal(program->sites.items[load->site].text,
                        program->sites.items[store->site].text);
}

static RaceCause cause_of(const RaceChecker *checker, bool is_same_value, AccessStamp earlier,
                          AccessStamp now)
{
    const Program *program = checker->step->executor->program;
    const Instruction *first = &program->code.items[earlier.pc], *second = checker->op->instruction;
    if (is_same_value)
        return RACE_SAME_VALUE;
    if (is_update(program, first, second) || is_update(program, second, first))
        return RACE_LOST_UPDATE;
    if (first == second)
        return RACE_SAME_STORE;
    if (earlier.block != now.block)
        return RACE_ACROSS_BLOCKS;
    return (earlier.thread ^ now.thread) >> checker->warp_shift ? RACE_ACROSS_WARPS
                                                                : RACE_WITHIN_WARP;
}

static void describe_race(const RaceChecker *checker, AccessStamp earlier, AccessStamp now,
                          Address address, Finding *finding)
{
    const Executor *executor = checker->step->executor;
    const ThreadBlock *block = checker->step->warp->block;
    ThreadRace *race = &finding->race;
    describe_thread_access(executor, block, checker->op->instruction,
                           checker->op->mode & MODE_WRITE, address, &race->access);
    describe_thread_access(executor, block, &executor->program->code.items[earlier.pc],
                           earlier.kind == STAMP_WRITE || earlier.kind == STAMP_ATOMIC, address,
                           &race->other_access);
    race->other_block =
        dim3_position(block->launch->grid, earlier.block - checker->block->launch_serial);
    race->other_thread = dim3_position(block->launch->block, earlier.thread);
    race->cause = cause_of(checker, finding->is_note, earlier, now);
}

/* The slow path, for two accesses that conflict and that no barrier puts in order. */
static void examine(RaceChecker *checker, AccessStamp earlier, AccessStamp now,
                    const LaneShadow *spot)
{
    WarpStep *step = checker->step;
    Executor *executor = step->executor;
    if (earlier.pc == checker->told_pc ||
        is_ordered_by_release(executor, checker->block, earlier, now.thread))
        return;
    if (earlier.kind != STAMP_WRITE && now.kind != STAMP_WRITE &&
        prepares_atomic(step, now.kind == STAMP_READ ? now.pc : earlier.pc))
        return;
    int lane = now.thread % executor->spec->warp_size;
    FindingKey key = {.kind = FINDING_RACE,
                      .span = call_span(executor->program, step->call, checker->op->instruction),
                      .other = executor->program->code.items[earlier.pc].span};
    if (!span_is_users(key.other))
        key.other = key.span;
    if (!finding_is_new(sanitizer_of(executor), &key)) {
        checker->told_pc = earlier.pc;
        return;
    }
    key.is_note = earlier.kind == STAMP_WRITE && now.kind == STAMP_WRITE &&
                  stores_same_value(checker, lane, spot);
    Finding *finding = finding_add_at(executor, step->warp, lane, &key, FOUND_THREAD_RACE);
    if (finding)
        describe_race(checker, earlier, now, spot->address, finding);
}

ALWAYS_INLINE bool is_concurrent(const RaceChecker *checker, AccessStamp earlier, AccessStamp now)
{
    return !is_plainly_ordered(checker->block, checker->warp_shift, earlier, now.thread);
}

/* The further off a thread is, the fewer things can order it before a later one. */
ALWAYS_INLINE uint32_t distance(AccessStamp earlier, AccessStamp now)
{
    return (earlier.kind != now.kind) << 14 | (earlier.block != now.block) << 13 |
           (earlier.thread ^ now.thread);
}

/* The last read is always kept. Of the two before it, the one that is likelier to race stays. */
ALWAYS_INLINE void remember(const RaceChecker *checker, ShadowCell *cell, AccessStamp now)
{
    AccessStamp *others = cell->others;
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

ALWAYS_INLINE void check_word(RaceChecker *checker, ShadowCell *cell, AccessStamp now,
                              const LaneShadow *spot)
{
    for (int i = 0; i < 2; i++)
        if (conflict(cell->others[i], now) && is_concurrent(checker, cell->others[i], now))
            examine(checker, cell->others[i], now, spot);
    if (conflict(cell->write, now) && is_concurrent(checker, cell->write, now))
        examine(checker, cell->write, now, spot);
    remember(checker, cell, now);
}

ALWAYS_INLINE bool is_recent_read(const BlockChecks *block, const AccessStamp *stamp)
{
    return stamp->epoch >= block->epoch && stamp->block == block->serial &&
           stamp->kind == STAMP_READ && stamp->bytes == WHOLE_WORD;
}

/* Most accesses are reads of a tile that was written before the last barrier. A word that
 * remembers readers from two warps, or two lanes of this warp just now, learns nothing from more.
 */
ALWAYS_INLINE bool is_well_read(const RaceChecker *checker, const ShadowCell *cell, unsigned thread)
{
    const BlockChecks *block = checker->block;
    const AccessStamp *others = cell->others;
    return cell->write.epoch < block->epoch && cell->write.block == block->serial &&
           is_recent_read(block, &others[0]) && is_recent_read(block, &others[1]) &&
           ((others[0].thread ^ others[1].thread) >> checker->warp_shift ||
            (others[0].epoch == checker->epoch && others[1].epoch == checker->epoch &&
             others[0].thread != others[1].thread &&
             (others[0].thread ^ thread) >> checker->warp_shift == 0));
}

static RaceChecker checker_of(WarpStep *step, const Op *op, const Effect *effect)
{
    const Executor *executor = step->executor;
    return (RaceChecker){.step = step,
                         .op = op,
                         .effect = effect,
                         .block = checks_of(step->warp->block),
                         .warp_shift = __builtin_ctz((unsigned)executor->spec->warp_size),
                         .epoch = sanitizer_of(executor)->order.epoch,
                         .told_pc = NONE};
}

/* Word n of the line has only ever met lane n of a warp, so what holds for one holds for all. */
bool check_line(WarpStep *step, const Op *op, const Effect *effect, ShadowCell *line)
{
    if (op->mode == MODE_UPDATE || op->instruction->is_volatile)
        return false;
    RaceChecker checker = checker_of(step, op, effect);
    int thread = warp_thread(step->executor, step->warp, 0);
    AccessStamp now = {.epoch = checker.epoch,
                       .block = checker.block->serial,
                       .pc = effect->pc,
                       .thread = thread,
                       .kind = kind_of(&checker, thread),
                       .bytes = WHOLE_WORD};
    if (op->mode == MODE_READ && is_well_read(&checker, line, thread))
        return true;
    AccessStamp earlier[] = {line->write, line->others[0], line->others[1]};
    for (int i = 0; i < COUNT_OF(earlier); i++)
        if (conflict(earlier[i], now) && is_concurrent(&checker, earlier[i], now))
            return false;
    remember(&checker, line, now);
    return true;
}

void check_races(WarpStep *step, const Op *op, const Effect *effect, const LaneShadow *spots)
{
    Sanitizer *sanitizer = sanitizer_of(step->executor);
    BlockChecks *block = checks_of(step->warp->block);
    RaceChecker checker = checker_of(step, op, effect);
    int first_thread = warp_thread(step->executor, step->warp, 0);
    unsigned bytes = (1u << MINIMUM(op->access_bytes, 4)) - 1;
    bool is_read = kind_of(&checker, first_thread) == STAMP_READ;
    bool reads_word = is_read && op->access_bytes <= 4;
    each_lane (lane, effect->executed) {
        const LaneShadow *spot = &spots[lane];
        int thread = first_thread + (int)lane;
        if (!spot->cells || (reads_word && is_well_read(&checker, spot->cells, thread)))
            continue;
        AccessStamp now = {.epoch = sanitizer->order.epoch,
                           .block = block->serial,
                           .pc = effect->pc,
                           .thread = thread,
                           .kind = is_read ? STAMP_READ : kind_of(&checker, thread),
                           .bytes = bytes << spot->address % 4};
        if (now.kind == STAMP_PEEK || now.kind == STAMP_ATOMIC)
            order_acquire(sanitizer, block, thread, spot->cells);
        for (int word = 0; 4 * word < op->access_bytes; word++)
            check_word(&checker, &spot->cells[word], now, spot);
        if (now.kind == STAMP_ATOMIC)
            order_release(sanitizer, block, thread, spot->cells);
    }
}
