/* A happens-before race detector. Each word's cell remembers its last write and two other
 * accesses. A new access races with one of those if they conflict and the old one does not
 * happen before it. So the two need not have come close in time.
 *
 * As in FastTrack (Flanagan and Freund, 2009), an access is remembered as one thread and one
 * clock value. FastTrack keeps every concurrent reader; here two are enough, except where
 * spill.h takes over. */
#include "sanitizer/racecheck.h"

#include "sanitizer/dataflow.h"
#include "sanitizer/happens_before.h"
#include "sanitizer/polls.h"
#include "sanitizer/race_cause.h"
#include "sanitizer/race_report.h"

/* How far after a load the atomic that it prepares for may come. */
enum { PEEK_DISTANCE = 48 };
enum { WHOLE_WORD = 0xf };
enum {
    SPILL_LOOK = 16,             /* Enough for two readers and two writers of each byte. */
    MAX_THIRD_READERS = 1 << 20, /* In one pool. */
};

typedef struct {
    WarpStep *step;
    const Op *op;
    const Effect *effect;
    BlockChecks *block;
    int warp_shift;
    Epoch epoch;
    bool watches_fences, watches_lanes; /* See needs_every_reader(). */
    /* The earlier instruction last dealt with, for the other lanes to skip. */
    int told_pc;
    bool told_across_blocks;
} RaceChecker;

static bool is_shared(const LaneShadow *spot)
{
    return spot->address - WINDOW_SHARED < WINDOW_BYTES;
}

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
    if (instruction->scope == ATOMIC_SCOPE_BLOCK)
        return STAMP_BLOCK_ATOMIC;
    bool is_fenced = checker->block->threads[thread].fenced || checker->block->fenced;
    return checker->op->mode == MODE_UPDATE || (instruction->is_volatile && is_fenced)
               ? STAMP_ATOMIC
               : STAMP_WRITE;
}

/* They share a byte, and one is a plain write, or one is a plain read and the other an atomic. Two
 * atomics conflict if the scope of one leaves out the other. */
ALWAYS_INLINE bool conflict(AccessStamp a, AccessStamp b)
{
    if (!(a.bytes & b.bytes))
        return false;
    int weaker = MINIMUM(a.kind, b.kind), stronger = MAXIMUM(a.kind, b.kind);
    return stronger >= STAMP_ATOMIC &&
           (stronger == STAMP_WRITE || weaker == STAMP_READ ||
            (stronger == STAMP_BLOCK_ATOMIC && weaker != STAMP_PEEK && a.block != b.block));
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

/* A loop that waits for another warp's volatile store gets the old value or the new, and either
 * will do. If the flag guards data, that races by itself. */
static bool waits_for_flag(const RaceChecker *checker, AccessStamp a, AccessStamp b,
                           const LaneShadow *spot)
{
    const Program *program = checker->step->executor->program;
    AccessStamp read = a.kind == STAMP_PEEK ? a : b, write = a.kind == STAMP_PEEK ? b : a;
    const Instruction *load = &program->code.items[read.pc];
    return read.kind == STAMP_PEEK && program->code.items[write.pc].is_volatile &&
           !is_shared(spot) &&
           (a.block != b.block || (a.thread ^ b.thread) >> checker->warp_shift) &&
           look_of(sanitizer_of(checker->step->executor), load) == LOOKS_UNTIL;
}

/* The slow path, for two accesses that conflict and that no barrier puts in order. */
static void examine(RaceChecker *checker, AccessStamp earlier, AccessStamp now,
                    const LaneShadow *spot)
{
    WarpStep *step = checker->step;
    Executor *executor = step->executor;
    Sanitizer *sanitizer = sanitizer_of(executor);
    bool across_blocks = earlier.block != now.block;
    if (earlier.pc == checker->told_pc && (checker->told_across_blocks || !across_blocks))
        return;
    if (is_ordered_by_release(executor, checker->block, earlier, now)) {
        if (sanitizer->order.has_lost_readers && earlier.kind == STAMP_READ)
            finding_add_unchecked(sanitizer, UNCHECKED_READERS, checker->op->instruction->span,
                                  MAX_THIRD_READERS);
        return;
    }
    if (earlier.kind != STAMP_WRITE && now.kind != STAMP_WRITE &&
        (now.kind == STAMP_READ || earlier.kind == STAMP_READ) &&
        prepares_atomic(step, now.kind == STAMP_READ ? now.pc : earlier.pc))
        return;
    if (waits_for_flag(checker, earlier, now, spot))
        return;
    FindingKey key = {.kind = FINDING_RACE,
                      .span = call_span(executor->program, step->call, checker->op->instruction),
                      .other = executor->program->code.items[earlier.pc].span};
    if (!span_is_users(key.other))
        key.other = key.span;
    if (thread_race_is_known(sanitizer, &key, is_shared(spot), across_blocks)) {
        checker->told_pc = earlier.pc;
        checker->told_across_blocks = across_blocks;
        return;
    }
    key.is_note = earlier.kind == STAMP_WRITE && now.kind == STAMP_WRITE &&
                  stores_same_value(checker, now.thread % executor->spec->warp_size, spot);
    if (!key.is_note || !thread_race_is_known(sanitizer, &key, is_shared(spot), across_blocks))
        explain_race(step, &key, earlier, now, spot->address);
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

static SpillPool *pool_of(const RaceChecker *checker, const LaneShadow *spot)
{
    return is_shared(spot) ? &checker->block->spilled
                           : &sanitizer_of(checker->step->executor)->order.spilled;
}

/* Whether any later access can race with it. */
static bool is_live(const RaceChecker *checker, AccessStamp stamp, const LaneShadow *spot)
{
    const BlockChecks *block = checker->block;
    return is_shared(spot)
               ? stamp.epoch >= block->epoch
               : stamp.epoch && stamp.block - block->launch_serial < block->launch_blocks;
}

/* Like a cell, the list keeps two stamps of a kind for each byte: the first and the last. */
static void spill(const RaceChecker *checker, ShadowCell *cell, AccessStamp stamp,
                  const LaneShadow *spot)
{
    Sanitizer *sanitizer = sanitizer_of(checker->step->executor);
    SpillPool *pool = pool_of(checker, spot);
    if (!is_live(checker, stamp, spot))
        return;
    SpilledStamp *newest = NULL, *other = spill_first(pool, cell);
    for (int i = 0; other && i < SPILL_LOOK; i++, other = spill_next(pool, other)) {
        if (other->stamp.kind != stamp.kind || other->stamp.bytes != stamp.bytes)
            continue;
        bool is_outdated =
            other->stamp.block == stamp.block &&
            (other->stamp.thread == stamp.thread ||
             (stamp.block == checker->block->serial && other->stamp.epoch < checker->block->epoch &&
              stamp.epoch >= checker->block->epoch));
        if (is_outdated || newest) {
            (is_outdated ? other : newest)->stamp = stamp;
            return;
        }
        newest = other;
    }
    if ((size_t)pool->count < heap_limit(sanitizer->heap) / 8 / sizeof(SpilledStamp))
        spill_push(sanitizer->heap, pool, cell, stamp);
    else
        finding_add_unchecked(sanitizer, UNCHECKED_SMALL_ACCESSES, checker->op->instruction->span,
                              pool->count);
}

/* Barriers order whole warps and blocks. So whoever races with a third reader also races with one
 * of two that are far enough apart. A fence, or a __syncwarp of some lanes, orders single threads.
 */
ALWAYS_INLINE bool needs_every_reader(const RaceChecker *checker, AccessStamp a, AccessStamp b)
{
    return checker->watches_fences || (checker->watches_lanes && a.block == b.block &&
                                       (a.thread ^ b.thread) >> checker->warp_shift == 0);
}

static void spill_reader(const RaceChecker *checker, ShadowCell *cell, AccessStamp stamp,
                         const LaneShadow *spot)
{
    Sanitizer *sanitizer = sanitizer_of(checker->step->executor);
    SpillPool *pool = pool_of(checker, spot);
    if (pool->count < MAX_THIRD_READERS)
        spill_push(sanitizer->heap, pool, cell, stamp);
    else
        sanitizer->order.has_lost_readers = true;
}

/* The last read is always kept. Of the two before it, the one that is likelier to race stays, and
 * the other is returned. */
ALWAYS_INLINE AccessStamp remember_read(const RaceChecker *checker, ShadowCell *cell,
                                        AccessStamp now)
{
    AccessStamp *others = cell->others, dropped = others[0];
    bool is_worth_keeping = others[0].kind != now.kind || others[0].bytes != now.bytes ||
                            is_concurrent(checker, others[0], now);
    if (is_worth_keeping && others[0].epoch &&
        (distance(others[0], now) >= distance(others[1], now) ||
         !is_concurrent(checker, others[1], now))) {
        dropped = others[1];
        others[1] = others[0];
    }
    others[0] = now;
    return dropped;
}

ALWAYS_INLINE bool is_third_reader(const RaceChecker *checker, const ShadowCell *cell,
                                   AccessStamp dropped)
{
    return needs_every_reader(checker, cell->others[0], cell->others[1]) &&
           dropped.kind == STAMP_READ && is_concurrent(checker, dropped, cell->others[0]);
}

ALWAYS_INLINE void remember(const RaceChecker *checker, ShadowCell *cell, AccessStamp now,
                            const LaneShadow *spot)
{
    if (now.kind == STAMP_WRITE) {
        AccessStamp rest = cell->write;
        rest.bytes &= ~now.bytes;
        if (rest.bytes)
            spill(checker, cell, rest, spot);
        else if (now.bytes == WHOLE_WORD)
            cell->spilled = 0;
        cell->write = now;
        return;
    }
    AccessStamp dropped = remember_read(checker, cell, now);
    if (!dropped.epoch)
        return;
    if (is_third_reader(checker, cell, dropped))
        spill_reader(checker, cell, dropped, spot);
    else if (dropped.kind != now.kind || dropped.bytes & ~now.bytes)
        spill(checker, cell, dropped, spot);
}

/* A write of the whole word empties the list, so it can afford to read all of it. */
static void check_spilled(RaceChecker *checker, const ShadowCell *cell, AccessStamp now,
                          const LaneShadow *spot)
{
    const SpillPool *pool = pool_of(checker, spot);
    int left = now.kind == STAMP_WRITE && now.bytes == WHOLE_WORD ? INT32_MAX : SPILL_LOOK;
    for (const SpilledStamp *other = spill_first(pool, cell); other && left-- > 0;
         other = spill_next(pool, other))
        if (conflict(other->stamp, now) && is_concurrent(checker, other->stamp, now))
            examine(checker, other->stamp, now, spot);
}

ALWAYS_INLINE void check_word(RaceChecker *checker, ShadowCell *cell, AccessStamp now,
                              const LaneShadow *spot)
{
    for (int i = 0; i < 2; i++)
        if (conflict(cell->others[i], now) && is_concurrent(checker, cell->others[i], now))
            examine(checker, cell->others[i], now, spot);
    if (conflict(cell->write, now) && is_concurrent(checker, cell->write, now))
        examine(checker, cell->write, now, spot);
    if (cell->spilled && (now.kind != STAMP_READ || cell->write.epoch))
        check_spilled(checker, cell, now, spot);
    remember(checker, cell, now, spot);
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
           !needs_every_reader(checker, others[0], others[1]) &&
           ((others[0].thread ^ others[1].thread) >> checker->warp_shift ||
            (others[0].epoch == checker->epoch && others[1].epoch == checker->epoch &&
             others[0].thread != others[1].thread &&
             (others[0].thread ^ thread) >> checker->warp_shift == 0));
}

static RaceChecker checker_of(WarpStep *step, const Op *op, const Effect *effect)
{
    const Executor *executor = step->executor;
    const SyncOrder *order = &sanitizer_of(executor)->order;
    return (RaceChecker){.step = step,
                         .op = op,
                         .effect = effect,
                         .block = checks_of(step->warp->block),
                         .warp_shift = __builtin_ctz((unsigned)executor->spec->warp_size),
                         .epoch = order->epoch,
                         .watches_fences = order->has_fences && !order->has_lost_readers &&
                                           effect->accesses[op->access].space != SPACE_SHARED,
                         .watches_lanes = order->has_lane_barriers,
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
    ShadowCell after = *line;
    if (now.kind == STAMP_WRITE)
        after.write = now;
    else if (is_third_reader(&checker, &after, remember_read(&checker, &after, now)))
        return false;
    *line = after;
    return true;
}

/* Only for the advice: whether a later race may be one that a lock or a flag was meant to end. */
static void note_waiting(const RaceChecker *checker)
{
    const Instruction *instruction = checker->op->instruction;
    const WarpStep *step = checker->step;
    BlockChecks *block = checker->block;
    bool is_atomic = instruction->op == OP_ATOMIC;
    if (is_atomic &&
        (instruction->atomic == ATOMIC_COMPARE_SWAP || instruction->atomic == ATOMIC_EXCHANGE)) {
        /* Taking a lock looks at the result, and giving it back does not. */
        each_lane (lane, checker->effect->executed)
            block->threads[warp_thread(step->executor, step->warp, lane)].holds_lock =
                instruction->results[0] != NONE &&
                load_is_tested(step->executor->program, instruction);
    }
    if (!block->has_polled && instruction->results[0] != NONE &&
        checker->effect->accesses[0].space != SPACE_SHARED)
        block->has_polled = load_is_tested(step->executor->program, instruction);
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
    if (op->mode == MODE_UPDATE || op->instruction->is_volatile)
        note_waiting(&checker);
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
        if (now.kind == STAMP_PEEK || stamp_is_atomic(now))
            order_acquire(sanitizer, block, thread, spot->cells);
        for (int word = 0; 4 * word < op->access_bytes; word++)
            check_word(&checker, &spot->cells[word], now, spot);
        if (stamp_is_atomic(now))
            order_release(sanitizer, block, thread, spot->cells);
    }
}
