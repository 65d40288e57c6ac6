/* Hands out blocks, in order, to each SM in turn that has room, and takes them back when they end.
 * A block stays on its SM and keeps all its resources until its last warp has ended. */
#include "gpu/timing/dispatch.h"

#include "gpu/timing/recorder.h"
#include "gpu/timing/scheduler.h"

static bool has_room(const GpuSpec *spec, const Resources *taken, const Resources *needs)
{
    return taken->warps + needs->warps <= spec->max_warps_per_sm &&
           taken->blocks + needs->blocks <= spec->max_blocks_per_sm &&
           taken->registers + needs->registers <= spec->registers_per_sm &&
           taken->shared + needs->shared <= spec->shared_per_sm;
}

static void take(Resources *taken, const Resources *needs, int blocks)
{
    taken->blocks += blocks * needs->blocks;
    taken->warps += blocks * needs->warps;
    taken->registers += blocks * needs->registers;
    taken->shared += blocks * needs->shared;
    assert(taken->blocks >= 0 && taken->warps >= 0);
}

/* The next SM in turn that can take a block now. If there is none, `due` is when one can. */
static int find_room(const Gpu *gpu, const Grid *grid, Cycle now, Cycle *due)
{
    *due = NEVER;
    for (int looked = 0, sm = gpu->next_sm; looked < gpu->spec->sms; looked++, sm++) {
        sm = sm < gpu->spec->sms ? sm : 0;
        const Room *room = &gpu->rooms[sm];
        if (!has_room(gpu->spec, &room->taken, &grid->needs))
            continue;
        if (room->opens <= now)
            return sm;
        *due = MINIMUM(*due, room->opens);
    }
    return NONE;
}

/* A cache that writes through is not kept coherent, so each launch starts with it empty. That is
 * also when its memory is shared out anew between caching and shared memory. */
static void renew_caches(const Gpu *gpu, Sm *sm, const Occupancy *occupancy)
{
    for (int level = 0; level < gpu->hierarchy.private_count; level++) {
        const CacheSpec *spec = &gpu->spec->caches[level];
        if (spec->writes_through || spec->holds_shared)
            cache_empty(&sm->port.caches[level]);
        if (spec->holds_shared)
            cache_carve_out(&sm->port.caches[level],
                            occupancy->blocks_per_sm * occupancy->block_shared,
                            gpu->spec->line_bytes);
    }
}

static Sm *enter_sm(Gpu *gpu, int index, Grid *grid, Cycle now)
{
    const DispatchSpec *spec = &gpu->spec->dispatch;
    SmVisit *visit = &grid->visits[index];
    if (!gpu->sms[index])
        gpu->sms[index] = sm_new(&gpu->hierarchy, index);
    Sm *sm = gpu->sms[index];
    gpu->sm_limit = MAXIMUM(gpu->sm_limit, index + 1);
    if (visit->blocks++ == 0)
        visit->busy_since = now + spec->latency;
    if (visit->has_begun)
        return sm;
    visit->has_begun = true;
    visit->warm = now + spec->latency + spec->warm_up;
    if (gpu->rooms[index].taken.blocks == 0)
        renew_caches(gpu, sm, &grid->run->occupancy);
    sm->fetched_pc = grid->run->launch.kernel->first_pc;
    grid->run->sms_used++;
    return sm;
}

static void leave_sm(Grid *grid, int index, Cycle now)
{
    SmVisit *visit = &grid->visits[index];
    assert(visit->blocks > 0);
    if (--visit->blocks == 0)
        visit->busy_cycles += now - visit->busy_since;
    grid->run->cycles = MAXIMUM(grid->run->cycles, visit->busy_cycles);
}

static size_t scoreboard_bytes(const Grid *grid)
{
    return (size_t)grid->needs.warps * grid->register_count * sizeof(ScoreboardEntry);
}

static void start_warps(Gpu *gpu, Sm *sm, Resident *resident, Cycle now)
{
    const DispatchSpec *spec = &gpu->spec->dispatch;
    const Grid *grid = resident->grid;
    int first_cost = gpu->costs.index_of_pc[grid->run->launch.kernel->first_pc];

    for (int warp = 0, index = 0; warp < grid->needs.warps; warp++) {
        while (sm->slots[index].warp)
            index++;
        assert(index < gpu->spec->max_warps_per_sm && "has_room() promised a slot");
        WarpSlot *slot = &sm->slots[resident->slots[warp] = index];
        slot->warp = &resident->block->warps[warp];
        slot->resident = resident;
        slot->since = now + spec->latency;
        slot->drain.until = 0;
        slot->scoreboard.origin = now;
        slot->scoreboard.registers = resident->registers + (size_t)warp * grid->register_count;
        slot->scoreboard.latest = 0;
        Tick turn = queue_join(&sm->starter, now, ticks_of(spec->warp_interval));
        Cycle start = MAXIMUM(now + spec->latency + cycles_of(turn), grid->visits[sm->index].warm);
        scheduler_add(gpu, sm, index,
                      (Wait){.until = start, .reason = STALL_FETCH, .cause = first_cost});
    }
}

static void start_block(Gpu *gpu, Grid *grid, int sm_index, Cycle now, Trace *trace)
{
    Heap *heap = gpu->executor->heap;
    if (grid->started == 0)
        grid->run->start = now;
    Sm *sm = enter_sm(gpu, sm_index, grid, now);
    Resident *resident = heap_allocate(heap, sizeof *resident);
    resident->grid = grid;
    const Launch *launch = &grid->run->launch;
    resident->block = gpu->feed ? gpu->feed->start_block(gpu->feed, launch, grid->started)
                                : block_new(gpu->executor, launch, grid->started);
    grid->started++;
    resident->sm = resident->block->sm = sm_index;
    resident->start = now;
    resident->running_warps = grid->needs.warps;
    resident->slots = heap_allocate(heap, grid->needs.warps * sizeof(int));
    resident->registers = heap_allocate(heap, scoreboard_bytes(grid));
    start_warps(gpu, sm, resident, now);

    take(&gpu->rooms[sm_index].taken, &grid->needs, 1);
    gpu->resident_warps += grid->needs.warps;
    gpu->rooms[sm_index].opens = now + gpu->spec->dispatch.sm_interval;
    gpu->next_sm = sm_index + 1;
    queue_join(&gpu->dispatcher, now, ticks_of(1 / gpu->spec->dispatch.blocks_per_cycle));
    if (trace)
        record_block_start(gpu, trace, resident);
}

/* Returns when the next of its blocks can start, as far as is known now. */
static Cycle start_blocks(Gpu *gpu, Grid *grid, Cycle now, Trace *trace)
{
    if (grid->started == 0 && gpu->sm_limit == 0)
        gpu->next_sm = 0;
    while (grid->started < grid->block_count) {
        Cycle due = queue_opens(&gpu->dispatcher);
        int sm = due <= now ? find_room(gpu, grid, now, &due) : NONE;
        if (sm == NONE)
            return due;
        if (!gpu->feed && !block_has_room(gpu->executor, &grid->run->launch)) {
            block_raise_no_room(gpu->executor, &grid->run->launch);
            gpu->has_faulted = true;
            break;
        }
        start_block(gpu, grid, sm, now, trace);
    }
    return NEVER;
}

static void retire_block(Gpu *gpu, Resident *resident, Cycle now, Trace *trace)
{
    Heap *heap = gpu->executor->heap;
    Grid *grid = resident->grid;
    if (trace)
        record_block_end(trace, resident, now);
    for (int warp = 0; warp < grid->needs.warps; warp++)
        gpu->sms[resident->sm]->slots[resident->slots[warp]].warp = NULL;
    take(&gpu->rooms[resident->sm].taken, &grid->needs, -1);
    gpu->resident_warps -= grid->needs.warps;
    while (gpu->sm_limit && gpu->rooms[gpu->sm_limit - 1].taken.blocks == 0)
        gpu->sm_limit--;
    leave_sm(grid, resident->sm, now);
    grid->run->block_cycles += now - resident->start;
    grid->run->retired_blocks = ++grid->retired;
    if (gpu->feed)
        gpu->feed->end_block(gpu->feed, resident->block, now);
    else
        block_free(gpu->executor, resident->block);
    heap_release(heap, resident->registers, scoreboard_bytes(grid));
    heap_release(heap, resident->slots, grid->needs.warps * sizeof(int));
    heap_release(heap, resident, sizeof *resident);
}

void dispatch_give_up(Gpu *gpu, Grid *grid, Cycle now)
{
    grid->block_count = grid->run->timed_blocks = grid->started;
    for (int index = gpu->sm_limit - 1; index >= 0; index--) {
        Sm *sm = gpu->sms[index];
        for (int slot = 0; sm && slot < gpu->spec->max_warps_per_sm; slot++) {
            Resident *resident = sm->slots[slot].warp ? sm->slots[slot].resident : NULL;
            if (!resident || resident->grid != grid || resident->running_warps == 0)
                continue;
            schedulers_drop(sm, resident, gpu->spec->schedulers);
            heap_push(gpu->executor->heap, &grid->run->unfinished, resident->block);
            resident->block = NULL;
            retire_block(gpu, resident, now, NULL);
        }
    }
    grid->run->timed_blocks -= grid->run->unfinished.count;
    gpu->dispatch_due = now;
}

static void end_grid(Gpu *gpu, int index, Cycle now)
{
    Grid *grid = gpu->grids.items[index];
    Run *run = grid->run;
    assert(grid->retired == grid->block_count);
    run->end = now;
    if (gpu->spec->waits_for_stores)
        run->cycles = now - run->start;
    run_pack_counters(gpu->executor->heap, run);
    array_remove(&gpu->grids, index);
    heap_release(gpu->executor->heap, grid->visits, gpu->spec->sms * sizeof(SmVisit));
    heap_release(gpu->executor->heap, grid, sizeof *grid);
}

bool dispatch_cycle(Gpu *gpu, Cycle now, Trace *trace)
{
    array_each (resident, &gpu->ended)
        retire_block(gpu, *resident, now, trace);
    gpu->ended.count = 0;

    Cycle due = NEVER;
    bool has_ended = false, is_blocked = false;
    for (int i = 0; i < gpu->grids.count; i++) {
        Grid *grid = gpu->grids.items[i];
        Cycle next = NEVER;
        if (grid->from > now) {
            next = grid->from;
        } else if (grid->retired < grid->block_count) {
            /* A later launch gets only what an earlier one no longer needs. */
            next = is_blocked ? NEVER : start_blocks(gpu, grid, now, trace);
            is_blocked |= grid->started < grid->block_count;
        } else if (grid->drained > now) {
            next = grid->drained;
        } else {
            end_grid(gpu, i--, now);
            has_ended = true;
        }
        due = MINIMUM(due, next);
    }
    if (gpu->dispatch_due <= now)
        gpu->dispatch_due = due;
    return has_ended;
}
