/* The fast driver. It goes round the warps of its resident blocks, giving each a turn. */
#include "gpu/fast.h"

#include "gpu/execute/engine.h"
#include "gpu/occupancy.h"

/* Rounds in which warps poll while memory keeps changing, before more blocks are let in. */
enum { BUSY_ROUNDS = 64 };

struct FastRun {
    Executor *executor;
    const Launch *launch;
    uint64_t first, next, end;
    int most_blocks; /* That the GPU would hold at once. */
    ARRAY(Block *) blocks;
    int block, warp; /* Whose turn comes next. */

    bool has_waited;  /* In this round. */
    uint64_t changes; /* When this round began. */
    int busy_rounds;

    int64_t instructions;
    Tally tally;
};

FastRun *fast_run_new(Executor *executor, const Launch *launch, uint64_t first, uint64_t count)
{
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
    while (run->blocks.count < wanted && run->next < run->end) {
        if (!block_has_room(executor, run->launch)) {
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

static bool take_turn(FastRun *run)
{
    Executor *executor = run->executor;
    Block *block = run->blocks.items[run->block];
    Warp *warp = &block->warps[run->warp];
    if (++run->warp == block->warp_count) {
        run->warp = 0;
        run->block++;
    }
    int64_t before = executor->instructions;
    bool is_fine = warp_take_turn(executor, warp);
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

FastStop fast_run_advance(FastRun *run, int64_t effort)
{
    Engine *engine = run->executor->engine;
    engine->is_fast = true;
    engine->tally = run->tally;
    FastStop stop = take_turns(run, effort);
    run->tally = engine->tally;
    engine->is_fast = false;
    return stop;
}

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
        fault_raise(&run->executor->fault, FAULT_ENDLESS, run->launch->span,
                    "the program has run too long to start this launch");
}

int64_t fast_run_instructions(const FastRun *run)
{
    return run->instructions;
}

uint64_t fast_run_blocks_done(const FastRun *run)
{
    return run->next - run->first - run->blocks.count;
}

/* What lies in the GPU's memory bounds what has to come from DRAM: the rest hits a cache. */
static double bandwidth_cycles(const FastRun *run, double sms)
{
    const GpuSpec *spec = run->executor->spec;
    double bytes = 32.0 * run->tally.global_sectors, allocated = 0;
    const Memory *memory = run->executor->memory;
    const RegionList *lists[] = {&memory->fixed, &memory->ordinary, &memory->managed};
    for (int i = 0; i < COUNT_OF(lists); i++)
        array_each (region, &lists[i]->regions)
            allocated += (*region)->allocation.kind == MEMORY_HOST ? 0 : (*region)->live_size;
    double through_caches = bytes / (sms * MAXIMUM(spec->caches[0].bytes_per_cycle, 1));
    return MAXIMUM(through_caches, MINIMUM(bytes, allocated) / spec->dram.bytes_per_cycle);
}

Cycle fast_run_estimate(const FastRun *run)
{
    const GpuSpec *spec = run->executor->spec;
    const Tally *tally = &run->tally;
    double blocks = MAXIMUM(run->next - run->first, 1), sms = MINIMUM(blocks, spec->sms);
    double warps = blocks * ceil((double)dim3_volume(run->launch->block) / spec->warp_size);
    double issuing = run->instructions / (MINIMUM(sms * spec->schedulers, warps));
    double accessing = (tally->requests + tally->atomic_lanes) / sms;
    /* A warp is taken to overlap its global accesses four at a time. */
    double one_warp = (run->instructions * (double)spec->units[UNIT_FP32].latency +
                       tally->global_requests * (double)spec->dram.latency / 4) /
                      warps;
    double waiting = one_warp * ceil(blocks / run->most_blocks);
    double slowest = fmax(fmax(issuing, accessing), fmax(waiting, bandwidth_cycles(run, sms)));
    return (Cycle)slowest + spec->dram.latency;
}
