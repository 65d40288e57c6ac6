/* The timed driver's clock. It is a discrete-event simulation: it asks each part when it is next
 * due, and skips the cycles in between. */
#include "gpu/timing/gpu.h"

#include "gpu/timing/dispatch.h"
#include "gpu/timing/recorder.h"
#include "gpu/timing/scheduler.h"

/* Stands for no limit, and leaves room to compute with. */
#define UNLIMITED (INT64_MAX / 2)

Gpu *gpu_new(Executor *executor)
{
    Heap *heap = executor->heap;
    const GpuSpec *spec = executor->spec;
    Gpu *gpu = heap_allocate(heap, sizeof *gpu);
    gpu->executor = executor;
    gpu->spec = spec;
    assert(spec->sms <= MAX_SMS && spec->schedulers <= MAX_SCHEDULERS);
    hierarchy_set_up(&gpu->hierarchy, heap, spec);
    gpu_set_limits(gpu, 0, 0);
    gpu->dispatch_due = NEVER;
    gpu->rooms = heap_allocate(heap, spec->sms * sizeof *gpu->rooms);
    gpu->sms = heap_allocate(heap, spec->sms * sizeof *gpu->sms);
    gpu->sm_due = heap_allocate(heap, spec->sms * sizeof *gpu->sm_due);
    for (int sm = 0; sm < spec->sms; sm++)
        gpu->sm_due[sm] = NEVER;
    return gpu;
}

void gpu_set_pager(Gpu *gpu, Pager *pager, void *context)
{
    gpu->pager = pager;
    gpu->pager_context = context;
}

void gpu_set_limits(Gpu *gpu, Cycle launch_cycles, int64_t instructions)
{
    gpu->max_launch_cycles = launch_cycles ? MINIMUM(launch_cycles, UNLIMITED) : UNLIMITED;
    gpu->max_instructions = instructions ? MINIMUM(instructions, UNLIMITED) : UNLIMITED;
}

/* A block's registers are charged as its share of the whole file, since what is left over beside
 * the blocks that fit is lost to rounding. */
static Resources needs_of(const GpuSpec *spec, const Occupancy *occupancy)
{
    int by_registers = occupancy->blocks_allowed[LIMIT_REGISTERS];
    return (Resources){
        .blocks = 1,
        .warps = occupancy->block_warps,
        .registers = spec->registers_per_sm / by_registers,
        .shared = occupancy->block_shared,
    };
}

void gpu_prepare_costs(Gpu *gpu)
{
    if (!gpu->costs.index_of_pc)
        costs_set_up(&gpu->costs, gpu->executor);
}

void gpu_submit(Gpu *gpu, Run *run, Cycle start)
{
    Heap *heap = gpu->executor->heap;
    const Launch *launch = &run->launch;
    const Function *kernel = launch->kernel;
    gpu_prepare_costs(gpu);
    run->start = run->end = NEVER;
    run->occupancy =
        occupancy_of(gpu->spec, (int)dim3_volume(launch->block), kernel->thread_registers,
                     kernel->shared_bytes + launch->dynamic_shared_bytes);
    assert(run->occupancy.blocks_per_sm > 0 && dim3_volume(launch->grid) > 0);
    run->live.count = run->live.capacity = gpu->costs.list.count;
    run->live.items = heap_allocate(heap, run->live.count * sizeof *run->live.items);

    Grid *grid = heap_allocate(heap, sizeof *grid);
    grid->run = run;
    grid->visits = heap_allocate(heap, gpu->spec->sms * sizeof(SmVisit));
    grid->from = start;
    grid->block_count = run->timed_blocks = dim3_volume(launch->grid);
    grid->needs = needs_of(gpu->spec, &run->occupancy);
    grid->register_count = MAXIMUM(kernel->register_count, gpu->costs.call_registers);
    heap_push(heap, &gpu->grids, grid);
    gpu->dispatch_due = MINIMUM(gpu->dispatch_due, start);
}

/* A wave is as many blocks as the GPU holds at once. */
void gpu_cut_short(Gpu *gpu, Run *run)
{
    uint64_t wave = (uint64_t)run->occupancy.blocks_per_sm * gpu->spec->sms;
    array_each (item, &gpu->grids) {
        Grid *grid = *item;
        uint64_t begun = ROUND_UP(MAXIMUM(grid->started, 1), wave);
        /* A short tail is quick to time, and takes far longer than its share of the blocks. */
        if (grid->run == run && grid->block_count > begun + wave / 4)
            grid->block_count = run->timed_blocks = begun;
    }
}

void gpu_give_up(Gpu *gpu, Run *run, Cycle now)
{
    array_each (grid, &gpu->grids)
        if ((*grid)->run == run)
            dispatch_give_up(gpu, *grid, now);
}

Cycle gpu_next_cycle(const Gpu *gpu)
{
    Cycle next = gpu->dispatch_due;
    for (int sm = 0; sm < gpu->sm_limit; sm++)
        next = MINIMUM(next, gpu->sm_due[sm]);
    return gpu->has_faulted ? NEVER : next;
}

/* Returns true if a launch ended or faulted. With `look`, nothing is taken to be idle. */
static bool run_cycle(Gpu *gpu, Cycle now, bool look, Trace *trace)
{
    trace = trace ? record_until(gpu, trace, now) : NULL;
    bool has_ended = (look || gpu->dispatch_due <= now) && dispatch_cycle(gpu, now, trace);
    schedulers_cycle(gpu, now, look, trace);
    if (trace)
        trace->next_cycle = now + 1;
    return has_ended || gpu->has_faulted;
}

Cycle gpu_advance(Gpu *gpu, Cycle last, int64_t *effort, Trace *trace)
{
    for (Cycle now; (now = gpu_next_cycle(gpu)) <= last && now != NEVER;) {
        int64_t before = gpu->instructions;
        bool must_stop = run_cycle(gpu, now, false, trace);
        if (effort)
            *effort -= gpu->instructions - before;
        if (must_stop || (effort && *effort <= 0))
            return now;
    }
    if (trace && !trace->has_begun)
        record_until(gpu, trace, last);
    return last;
}

void gpu_tick(Gpu *gpu, Cycle cycle, Trace *trace)
{
    if (!gpu->has_faulted)
        run_cycle(gpu, cycle, true, trace);
}

void gpu_empty_caches(Gpu *gpu)
{
    Hierarchy *hierarchy = &gpu->hierarchy;
    for (int level = hierarchy->private_count; level < hierarchy->cache_count; level++)
        cache_empty(&hierarchy->caches[level]);
    for (int sm = 0; sm < gpu->spec->sms; sm++)
        for (int level = 0; gpu->sms[sm] && level < hierarchy->private_count; level++)
            cache_empty(&gpu->sms[sm]->port.caches[level]);
}

void gpu_note_write(Gpu *gpu, Address address, uint64_t size)
{
    hierarchy_fill(&gpu->hierarchy, address, size);
}

const Warp *gpu_find_warp(const Gpu *gpu, int launch, uint64_t block, int index)
{
    for (int sm = 0; sm < gpu->sm_limit; sm++) {
        for (int slot = 0; gpu->sms[sm] && slot < gpu->spec->max_warps_per_sm; slot++) {
            const Warp *warp = gpu->sms[sm]->slots[slot].warp;
            if (warp && warp->index == index && warp->block->index == block &&
                warp->block->launch->id == launch)
                return warp;
        }
    }
    return NULL;
}

Cycle gpu_cache_arrival(const Gpu *gpu, int level, int sm, Address address)
{
    const Hierarchy *hierarchy = &gpu->hierarchy;
    bool is_private = level < hierarchy->private_count;
    if (level >= hierarchy->cache_count || (is_private && !gpu->sms[sm]))
        return NEVER;
    const Cache *cache = is_private ? &gpu->sms[sm]->port.caches[level] : &hierarchy->caches[level];
    const Line *line = cache_find(cache, address >> hierarchy->line_shift);
    int sector = (int)(address % (Address)gpu->spec->line_bytes) >> hierarchy->sector_shift;
    if (!line || !(line->valid >> sector & 1))
        return NEVER;
    return line->arriving >> sector & 1 ? line->ready - level_distance(hierarchy, level) : 0;
}
