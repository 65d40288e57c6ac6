/* The fast driver. It goes round the warps of its resident blocks, giving each a turn. */
#include "gpu/fast/fast.h"

#include "gpu/execute/state.h"
#include "gpu/fast/estimate.h"
#include "gpu/occupancy.h"

/* Rounds in which warps poll while memory keeps changing, before more blocks are let in. */
enum { BUSY_ROUNDS = 64 };

struct FastRun {
    Executor *executor;
    const Launch *launch;
    uint64_t first, next, end;
    int most_blocks; /* That the GPU would hold at once. */
    ARRAY(ThreadBlock *) blocks;
    int block, warp; /* Whose turn comes next. */

    bool has_waited;  /* In this round. */
    uint64_t changes; /* When this round began. */
    int busy_rounds;

    int64_t instructions;
    Tally tally;
    struct Meter *meter;
};

FastRun *fast_run_new(Executor *executor, const Launch *launch, uint64_t first, uint64_t count)
{
    assert(first + count <= dim3_volume(launch->grid));
    FastRun *run = heap_allocate(executor->heap, sizeof *run);
    run->executor = executor;
    run->launch = launch;
    run->first = run->next = first;
    run->end = first + count;
    const Function *kernel = launch->kernel;
    Occupancy occupancy =
        occupancy_of(executor->spec, (int)dim3_volume(launch->block), kernel->thread_registers,
                     kernel->shared_bytes + launch->dynamic_shared_bytes);
    run->most_blocks = MAXIMUM(occupancy.blocks_per_sm, 1) * executor->spec->sms;
    return run;
}

void fast_run_free(FastRun *run)
{
    if (!run)
        return;
    Heap *heap = run->executor->heap;
    array_each (block, &run->blocks)
        block_free(run->executor, *block);
    heap_release_array(heap, &run->blocks);
    heap_release(heap, run, sizeof *run);
}

void fast_run_adopt(FastRun *run, ThreadBlock *block)
{
    block->sm = NONE;
    heap_push(run->executor->heap, &run->blocks, block);
    run->next++;
}

void fast_run_set_meter(FastRun *run, struct Meter *meter)
{
    run->meter = meter;
}

static void retire_blocks(FastRun *run)
{
    int kept = 0;
    array_each (block, &run->blocks) {
        if ((*block)->core->unparked_warps == 0)
            block_free(run->executor, *block);
        else
            run->blocks.items[kept++] = *block;
    }
    run->blocks.count = kept;
}

/* Blocks that wait may be waiting for later ones, so their number doubles. */
static bool start_round(FastRun *run)
{
    Executor *executor = run->executor;
    retire_blocks(run);
    bool needs_more = run->has_waited && (run->changes == executor->engine->changes ||
                                          ++run->busy_rounds % BUSY_ROUNDS == 0);
    int wanted = needs_more ? CLAMP(2 * run->blocks.count, 1, run->most_blocks) : 1;
    int most = wanted;
    /* As on a GPU, each SM gets a block at once, but its later ones start a little behind. */
    if (run->launch->is_interleaved)
        most = CLAMP(run->blocks.count + executor->spec->sms, wanted, run->most_blocks);
    while (run->blocks.count < most && run->next < run->end) {
        if (!block_has_room(executor, run->launch)) {
            if (run->blocks.count >= wanted)
                break;
            block_raise_no_room(executor, run->launch);
            return false;
        }
        heap_push(executor->heap, &run->blocks, block_new(executor, run->launch, run->next++));
    }
    run->block = run->warp = 0;
    run->has_waited = false;
    run->changes = executor->engine->changes;
    return true;
}

/* Warps that keep in step lose each other's updates, but can get by without a barrier. Warps that
 * drift apart do the opposite. So in every other block, the last warp runs ahead of the rest. */
static bool has_front_runner(const ThreadBlock *block)
{
    const Launch *launch = block->launch;
    return launch->is_interleaved && block->warp_count > 1 && (block->index + launch->id) % 2 == 0;
}

static bool take_turn(FastRun *run)
{
    Executor *executor = run->executor;
    ThreadBlock *block = run->blocks.items[run->block];
    Warp *warp = &block->warps[run->warp];
    bool is_short = run->launch->is_interleaved;
    if (has_front_runner(block)) {
        is_short = run->warp > 0;
        warp = is_short ? warp - 1 : &block->warps[block->warp_count - 1];
    }
    if (++run->warp == block->warp_count) {
        run->warp = 0;
        run->block++;
    }
    int64_t before = executor->instructions;
    bool is_fine = is_short ? warp_take_short_turn(executor, warp) : warp_take_turn(executor, warp);
    run->instructions += executor->instructions - before;
    executor->engine->clock_offset += executor->instructions - before;
    run->has_waited |= warp->core->watch.is_waiting;
    return is_fine;
}

static FastStop take_turns(FastRun *run, int64_t effort)
{
    for (int64_t start = run->instructions;;) {
        if (run->block == run->blocks.count && !start_round(run))
            return FAST_FAULTED;
        if (run->blocks.count == 0)
            return FAST_FINISHED;
        if (!take_turn(run))
            return FAST_FAULTED;
        if (run->instructions - start >= effort)
            return FAST_PAUSED;
    }
}

/* Several launches may take turns on one executor, so each brings its own tally. */
FastStop fast_run_advance(FastRun *run, int64_t effort)
{
    Engine *engine = run->executor->engine;
    engine->is_fast = true;
    engine->tally = run->tally;
    engine->meter = run->meter;
    FastStop stop = take_turns(run, effort);
    run->tally = engine->tally;
    engine->meter = NULL;
    engine->is_fast = false;
    return stop;
}

/* The warp that has gone round its loops most often is the likeliest culprit. */
void fast_run_raise_endless(FastRun *run)
{
    const Warp *busiest = NULL;
    array_each (block, &run->blocks) {
        for (Warp *warp = (*block)->warps; warp < (*block)->warps + (*block)->warp_count; warp++)
            if (!busiest || (warp->alive && !busiest->alive) ||
                (warp->alive && warp->core->watch.trips > busiest->core->watch.trips))
                busiest = warp;
    }
    if (busiest)
        warp_raise_endless(run->executor, busiest);
    else
        fault_raise(&run->executor->fault, FAULT_ENDLESS, REASON_LATE_LAUNCH, run->launch->span);
}

int64_t fast_run_instructions(const FastRun *run)
{
    return run->instructions;
}

uint64_t fast_run_blocks_done(const FastRun *run)
{
    return run->next - run->first - run->blocks.count;
}

Cycle fast_run_estimate(const FastRun *run)
{
    UntimedWork work = {.launch = run->launch,
                        .blocks = run->next - run->first,
                        .most_blocks = run->most_blocks,
                        .instructions = run->instructions,
                        .tally = run->tally};
    return untimed_cycles(run->executor, &work);
}
