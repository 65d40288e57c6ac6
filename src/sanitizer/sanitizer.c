/* The observer. It hands each step of the GPU and of the host to the checks that care about it,
 * and a new check is called from here. No check calls another. */
#include "sanitizer/sanitizer.h"

#include "gpu/execute/observer.h"
#include "host/observer.h"
#include "sanitizer/findings.h"
#include "sanitizer/happens_before.h"
#include "sanitizer/host_initcheck.h"
#include "sanitizer/initcheck.h"
#include "sanitizer/racecheck.h"
#include "sanitizer/red_zones.h"
#include "sanitizer/streamcheck.h"
#include "sanitizer/synccheck.h"

Sanitizer *sanitizer_new(Heap *heap, const Program *program, Memory *memory)
{
    Sanitizer *sanitizer = heap_allocate(heap, sizeof *sanitizer);
    sanitizer->heap = heap;
    sanitizer->program = program;
    sanitizer->memory = memory;
    order_begin(sanitizer);
    memory->release_shadow = release_cells;
    memory->shadow_context = sanitizer;
    return sanitizer;
}

static size_t thread_slots(const Executor *executor, const ThreadBlock *block)
{
    return (size_t)block->warp_count * executor->spec->warp_size;
}

static void on_block_start(Executor *executor, ThreadBlock *block)
{
    Sanitizer *sanitizer = sanitizer_of(executor);
    Heap *heap = sanitizer->heap;
    BlockChecks *checks = block->core->observer_data = heap_allocate(heap, sizeof *checks);
    checks->threads = heap_allocate(heap, thread_slots(executor, block) * sizeof(ThreadChecks));
    checks->warps = heap_allocate(heap, block->warp_count * sizeof(WarpChecks));
    checks->cells = heap_allocate(heap, cell_bytes(block->shared_bytes));
    checks->states = heap_allocate(heap, block->shared_bytes);
    memset(checks->states, BYTE_NEVER_WRITTEN, block->shared_bytes);
    mark_red_zones(executor, block);
    /* Lanes that never held a thread have not skipped anything. */
    for (int i = 0; i < block->warp_count; i++)
        checks->warps[i].judged = ~block->warps[i].alive;
    order_block_start(sanitizer, block);
}

static void on_block_end(Executor *executor, ThreadBlock *block)
{
    Heap *heap = sanitizer_of(executor)->heap;
    BlockChecks *checks = checks_of(block);
    size_t width = executor->spec->warp_size;
    for (int i = 0; i < block->warp_count; i++)
        heap_release(heap, checks->warps[i].partial, width * width * sizeof(Epoch));
    heap_release(heap, checks->threads, thread_slots(executor, block) * sizeof(ThreadChecks));
    heap_release(heap, checks->warps, block->warp_count * sizeof(WarpChecks));
    heap_release(heap, checks->cells, cell_bytes(block->shared_bytes));
    heap_release(heap, checks->states, block->shared_bytes);
    spill_release(heap, &checks->spilled);
    heap_release(heap, checks, sizeof *checks);
    order_block_end(sanitizer_of(executor));
}

/* Finds the spots of one access and looks for races there. `is_clean` says that the threads hold no
 * uninitialised value, so that their local memory needs no look. */
static SpotSummary visit_spots(WarpStep *step, const Op *op, const Effect *effect, bool is_clean,
                               LaneShadow *spots)
{
    ShadowCell *line = find_line_cell(step, op, effect);
    bool is_checked = line && check_line(step, op, effect, line);
    SpotSummary found = find_spots(step, op, effect, is_checked, is_clean, spots);
    if (found.is_faulty)
        return found;
    if (found.is_public || is_checked)
        note_work(step, effect, effect->executed);
    leave_footprint(step, op, effect, spots);
    if (found.is_public)
        check_races(step, op, effect, spots);
    return found;
}

static void on_access(WarpStep *step, const Op *op, const Effect *effect)
{
    bool has_shadows = op->registers & step->call->shadowed;
    bool is_clean = !has_shadows && !step->warp->core->local_shadows;
    if (op->may_stray && step->warp->core->local)
        check_frame_access(step, op, effect);
    if (op->window == WINDOW_LOCAL && is_clean)
        return;
    LaneShadow spots[MAX_LANES];
    SpotSummary found = visit_spots(step, op, effect, is_clean, spots);
    if (!found.is_faulty && (has_shadows || !found.is_written))
        follow_access(step, op, effect, spots);
}

static void on_copy(WarpStep *step, const Op *op, const Effect *effect)
{
    LaneShadow from[MAX_LANES], to[MAX_LANES];
    if (!visit_spots(step, op->source, effect, false, from).is_faulty &&
        !visit_spots(step, op, effect, false, to).is_faulty)
        follow_copy(step, op, effect, from, to);
}

/* For races, a texture's read is a load of the nearest texel. Only a copy can write an array. */
static void on_texture(WarpStep *step, const Op *op, const Effect *effect)
{
    Op load;
    Effect read;
    LaneShadow spots[MAX_LANES];
    const Texture *texture = texture_as_load(step, op, effect, &load, &read);
    if (!texture || (texture->layout == TEXTURE_ARRAY && !step->warp->block->launch->observer_data))
        return;
    SpotSummary found =
        find_spots(step, &load, &read, texture->layout == TEXTURE_ARRAY, true, spots);
    if (found.is_faulty)
        return;
    leave_footprint(step, &load, &read, spots);
    if (found.is_public)
        check_races(step, &load, &read, spots);
}

static void on_fence(WarpStep *step, const Effect *effect, Fence scope)
{
    order_fence(step->executor, step->warp, effect->executed, scope);
    leave_fence(step, scope);
}

static void on_instruction(WarpStep *step, const Op *op, const Effect *effect)
{
    const Instruction *instruction = op->instruction;
    if (op->registers & step->call->shadowed) {
        follow_registers(step, op, effect);
        summarise_shadows(step, op);
    }
    if (instruction->op == OP_BRANCH && op->guard != NONE)
        note_work(step, effect, effect->lanes);
    if (!effect->executed)
        return;
    if (op->source)
        on_copy(step, op, effect);
    else if (op->access_bytes)
        on_access(step, op, effect);
    else if (instruction->op == OP_TRAP)
        note_work(step, effect, effect->executed);
    else if (instruction->op == OP_UNDEFINE)
        follow_undefine(step, op, effect);
    else if (instruction->op == OP_REACH)
        check_reach(step, op, effect);
    else if (instruction->op == OP_FENCE)
        on_fence(step, effect, instruction->fence);
    else if (instruction->op == OP_TEXTURE)
        on_texture(step, op, effect);
}

static void on_barrier(Executor *executor, ThreadBlock *block)
{
    check_barrier(executor, block);
    order_barrier(executor, block);
}

static void on_collective(Executor *executor, Warp *warp, const Collective *collective)
{
    check_masks(executor, warp, collective);
    if (collective->op == OP_WARP_BARRIER)
        order_warp_barrier(executor, warp, collective);
    else if (collective->op == OP_SHUFFLE)
        follow_shuffle(executor, warp, collective);
}

void sanitizer_watch_gpu(Sanitizer *sanitizer, Executor *executor)
{
    static const Observer observer = {
        .block_started = on_block_start,
        .block_ending = on_block_end,
        .instruction = on_instruction,
        .value_passed = follow_passed_value,
        .service_read = check_service_read,
        .barrier = on_barrier,
        .collective = on_collective,
        .fault = check_fault,
    };
    assert(sanitizer->memory->tracks_initialised);
    assert(executor->memory == sanitizer->memory && executor->engine->live_warps == 0);
    executor->observer = &observer;
    executor->observer_context = sanitizer;
}

static bool is_host_read_written(const Instruction *access, const Region *region, uint64_t offset)
{
    const MemoryPage *page = region_page(region, 0, offset);
    uint64_t size = instruction_access_bytes(access), within = offset % PAGE_BYTES;
    if (within + size > PAGE_BYTES)
        return false;
    if (!page->states)
        return page->state == BYTE_WRITTEN;
    uint32_t states = 0, word;
    for (; size >= sizeof word; size -= sizeof word, states |= word)
        memcpy(&word, page->states + within + size - sizeof word, sizeof word);
    while (size > 0)
        states |= page->states[within + --size];
    return states == BYTE_WRITTEN;
}

/* Nearly all of the host's accesses are to its own written memory, and concern neither check. */
static void on_host_access(void *sanitizer, HostLane *lane, const Instruction *access,
                           const Region *region, Address address)
{
    if (access->op != OP_STORE && !is_host_read_written(access, region, address - region->address))
        follow_host_load(sanitizer, lane, access, region, address);
    if (access->is_volatile || region->allocation.kind != MEMORY_HOST)
        leave_host_footprint(sanitizer, lane, access, region, address);
}

void sanitizer_watch_host(Sanitizer *sanitizer, HostLane *lane)
{
    static const HostObserver observer = {.instruction = follow_host_registers,
                                          .access = on_host_access};
    host_lane_observe(lane, &observer, sanitizer);
}

/* A second, smaller observer, for `warpstep run`. */

const Finding *sanitizer_first_race(const Sanitizer *sanitizer)
{
    array_each (finding, &sanitizer->findings)
        if (finding->reason == FOUND_THREAD_RACE && !finding->is_note)
            return finding;
    return NULL;
}

static bool seeks_races(const Executor *executor, const ThreadBlock *block)
{
    return block->launch->is_watched && !sanitizer_first_race(sanitizer_of(executor));
}

static void races_on_block_start(Executor *executor, ThreadBlock *block)
{
    if (seeks_races(executor, block))
        on_block_start(executor, block);
}

static void races_on_block_end(Executor *executor, ThreadBlock *block)
{
    if (checks_of(block))
        on_block_end(executor, block);
}

static void races_on_instruction(WarpStep *step, const Op *op, const Effect *effect)
{
    bool is_fence = op->instruction->op == OP_FENCE;
    if (!(op->access_bytes || is_fence) || !effect->executed ||
        !seeks_races(step->executor, step->warp->block))
        return;
    LaneShadow spots[MAX_LANES];
    if (op->source)
        visit_spots(step, op->source, effect, true, spots);
    if (is_fence)
        order_fence(step->executor, step->warp, effect->executed, op->instruction->fence);
    else
        visit_spots(step, op, effect, true, spots);
}

static void races_on_barrier(Executor *executor, ThreadBlock *block)
{
    if (seeks_races(executor, block))
        order_barrier(executor, block);
}

static void races_on_collective(Executor *executor, Warp *warp, const Collective *collective)
{
    if (collective->op == OP_WARP_BARRIER && seeks_races(executor, warp->block))
        order_warp_barrier(executor, warp, collective);
}

void sanitizer_watch_races(Sanitizer *sanitizer, Executor *executor)
{
    static const Observer observer = {
        .block_started = races_on_block_start,
        .block_ending = races_on_block_end,
        .instruction = races_on_instruction,
        .barrier = races_on_barrier,
        .collective = races_on_collective,
    };
    executor->observer = sanitizer ? &observer : NULL;
    executor->observer_context = sanitizer;
}
