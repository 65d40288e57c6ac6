/* Follows blocks and their instructions, finds the shadow of each access, and hands it to the race
 * detectors (races.c within a launch, footprints.c between streams) and to the tracker of
 * meaningless values (values.c). */
#include "sanitizer/checks.h"

/* The race detector's cells are 13 times the memory that they watch. */
static size_t max_cell_bytes(const Sanitizer *sanitizer)
{
    return heap_limit(sanitizer->heap) / 2;
}

/* The bytes may start and end in the middle of a word. */
static size_t cell_bytes(uint64_t bytes)
{
    return (bytes / 4 + 2) * sizeof(Cell);
}

static size_t coarse_bytes(uint64_t bytes)
{
    return bytes / LINE_BYTES * sizeof(Cell);
}

static void release_cells(void *context, Page *page, uint64_t page_size)
{
    Sanitizer *sanitizer = context;
    sanitizer->cell_bytes -= page->is_coarse ? 0 : cell_bytes(page_size);
    heap_release(sanitizer->heap, page->cells,
                 page->is_coarse ? coarse_bytes(page_size) : cell_bytes(page_size));
}

Sanitizer *sanitizer_new(Heap *heap, const Program *program, Memory *memory)
{
    Sanitizer *sanitizer = heap_allocate(heap, sizeof *sanitizer);
    sanitizer->heap = heap;
    sanitizer->program = program;
    sanitizer->memory = memory;
    sanitizer->epoch = 1;
    memory->release_cells = release_cells;
    memory->cells_context = sanitizer;
    return sanitizer;
}

/* A launch numbers its blocks on from those of the launch before. */
static uint32_t launch_serial(Sanitizer *sanitizer, const Launch *launch)
{
    array_each (known, &sanitizer->launches)
        if (known->launch == launch->id)
            return known->serial;
    if (sanitizer->live_blocks == 0) {
        sanitizer->launches.count = 0;
        sanitizer->forgotten += sanitizer->releases.count;
        sanitizer->releases.count = 0;
    }
    uint32_t serial = sanitizer->next_serial;
    sanitizer->next_serial += (uint32_t)dim3_volume(launch->grid);
    heap_push(sanitizer->heap, &sanitizer->launches, (LaunchSerial){launch->id, serial});
    return serial;
}

static size_t thread_slots(const Executor *executor, const Block *block)
{
    return (size_t)block->warp_count * executor->spec->warp_size;
}

void check_block_start(Executor *executor, Block *block)
{
    Sanitizer *sanitizer = executor->sanitizer;
    Heap *heap = sanitizer->heap;
    BlockChecks *checks = block->core->checks = heap_allocate(heap, sizeof *checks);
    checks->launch_serial = launch_serial(sanitizer, block->launch);
    checks->launch_blocks = MINIMUM(dim3_volume(block->launch->grid), UINT32_MAX);
    checks->serial = checks->launch_serial + block->index;
    checks->epoch = 1;
    checks->threads = heap_allocate(heap, thread_slots(executor, block) * sizeof(ThreadChecks));
    checks->warps = heap_allocate(heap, block->warp_count * sizeof(WarpChecks));
    checks->cells = heap_allocate(heap, cell_bytes(block->shared_bytes));
    checks->states = heap_allocate(heap, block->shared_bytes);
    memset(checks->states, BYTE_NEVER_WRITTEN, block->shared_bytes);
    for (int i = 0; i < block->warp_count; i++)
        checks->warps[i].judged = ~block->warps[i].alive;
    sanitizer->live_blocks++;
}

void check_block_end(Executor *executor, Block *block)
{
    Heap *heap = executor->sanitizer->heap;
    BlockChecks *checks = block->core->checks;
    size_t width = executor->spec->warp_size;
    for (int i = 0; i < block->warp_count; i++)
        heap_release(heap, checks->warps[i].partial, width * width * sizeof(Epoch));
    heap_release(heap, checks->threads, thread_slots(executor, block) * sizeof(ThreadChecks));
    heap_release(heap, checks->warps, block->warp_count * sizeof(WarpChecks));
    heap_release(heap, checks->cells, cell_bytes(block->shared_bytes));
    heap_release(heap, checks->states, block->shared_bytes);
    heap_release(heap, checks, sizeof *checks);
    executor->sanitizer->live_blocks--;
}

static void add_cells(Step *step, const Op *op, Page *page, uint64_t page_size)
{
    Sanitizer *sanitizer = step->executor->sanitizer;
    if (sanitizer->cell_bytes + cell_bytes(page_size) <= max_cell_bytes(sanitizer)) {
        sanitizer->cell_bytes += cell_bytes(page_size);
        Cell *cells = heap_allocate(sanitizer->heap, cell_bytes(page_size));
        if (page->is_coarse) {
            spread_lines(page->cells, (int)(page_size / LINE_BYTES), cells);
            release_cells(sanitizer, page, page_size);
        }
        page->cells = cells;
        page->is_coarse = false;
        return;
    }
    Finding note = finding_at(step->executor, step->warp, 0, FINDING_LIMIT,
                              call_span(sanitizer->program, step->call, op->instruction));
    note.is_note = true;
    if (!finding_is_new(sanitizer, &note))
        return;
    Text message = {0};
    text_format(&message,
                "races are looked for in the first %d MiB that kernels touch, and this "
                "access lies beyond: try a smaller input",
                (int)(max_cell_bytes(sanitizer) / sizeof(Cell) * 4 >> 20));
    finding_add(sanitizer, &note, &message);
}

static bool takes_whole_line(const Step *step, const Op *op, const Effect *effect)
{
    const WarpAccess *access = &effect->accesses[op->access];
    if (op->access_bytes != 4 || effect->executed != UINT32_MAX ||
        step->executor->spec->warp_size != LINE_WORDS || access->addresses[0] % LINE_BYTES ||
        access->space != SPACE_GLOBAL)
        return false;
    Address differences = 0;
    for (int lane = 0; lane < LINE_WORDS; lane++)
        differences |= (access->addresses[lane] - access->addresses[0]) ^ (4 * (Address)lane);
    return differences == 0;
}

/* Most large arrays are only ever swept, each warp taking a whole line. While that lasts, one cell
 * stands for a line's 32. Returns whether this access was dealt with so. */
static bool check_coarsely(Step *step, const Op *op, const Effect *effect)
{
    if (!takes_whole_line(step, op, effect))
        return false;
    Executor *executor = step->executor;
    Address address = effect->accesses[op->access].addresses[0];
    const Region *region = region_for(executor->memory, executor->program, op->instruction,
                                      op->mode & MODE_WRITE, executor->device, address);
    if (!region || region->address % LINE_BYTES || !region_holds(region, address, LINE_BYTES) ||
        region->allocation.kind == MEMORY_CONSTANT)
        return false;
    uint64_t offset = address - region->address;
    Page *page = region_page(region, executor->device, offset);
    if (!page->cells) {
        page->cells =
            heap_allocate(executor->heap, coarse_bytes(region_page_bytes(region, offset)));
        page->is_coarse = true;
    }
    return page->is_coarse &&
           check_line(step, op, effect, &page->cells[offset % PAGE_BYTES / LINE_BYTES]);
}

/* With `is_checked`, the spot gets no cells. */
static bool find_global(Step *step, const Op *op, bool is_checked, Region **last, Spot *spot)
{
    Memory *memory = step->executor->memory;
    int device = step->executor->device;
    bool is_write = op->mode & MODE_WRITE;
    Region *region = *last;
    if (!region_holds(region, spot->address, op->access_bytes)) {
        region = region_for(memory, step->executor->program, op->instruction, is_write, device,
                            spot->address);
        if (!region)
            return false;
        *last = region;
    }
    uint64_t offset = spot->address - region->address, within = offset % PAGE_BYTES;
    if (within + op->access_bytes > PAGE_BYTES)
        return false;
    Page *page = region_page(region, device, offset);
    bool may_change =
        is_write && (page->state != BYTE_WRITTEN || step->call->shadows || op->source);
    spot->bytes = page->readable ? page->readable + within : NULL;
    spot->states = page->states ? page->states + within
                   : may_change ? region_states(memory, region, device, offset)
                                : NULL;
    spot->state = page->state;
    if (is_checked || region->allocation.kind == MEMORY_CONSTANT)
        return true;
    if (!page->cells || page->is_coarse)
        add_cells(step, op, page, region_page_bytes(region, offset));
    if (page->cells && !page->is_coarse)
        spot->cells = page->cells + (within + region->address % 4) / 4;
    return true;
}

static bool find_local(Step *step, const Op *op, int lane, Spot *spot)
{
    WarpCore *core = step->warp->core;
    uint64_t offset = spot->address - WINDOW_LOCAL;
    if (offset + op->access_bytes > (uint64_t)core->local_stride)
        return false;
    if (!core->local_shadows)
        core->local_shadows = local_widen(step->executor, NULL, 0, core->local_stride);
    spot->states = core->local_shadows + (size_t)lane * core->local_stride + offset;
    return true;
}

/* False for an access that is about to fault. */
ALWAYS_INLINE bool find_spot(Step *step, const Op *op, int lane, bool is_checked, Region **last,
                             Spot *spot)
{
    const Block *block = step->warp->block;
    uint64_t offset = spot->address - WINDOW_SHARED;
    if (spot->address & (op->access_bytes - 1))
        return false;
    if (offset < WINDOW_BYTES) {
        if (offset < op->shared_start ||
            offset + op->access_bytes > MINIMUM(op->shared_end, (uint32_t)block->shared_bytes))
            return false;
        spot->bytes = block->shared + offset;
        spot->states = block->core->checks->states + offset;
        spot->cells = block->core->checks->cells + offset / 4;
        return true;
    }
    if (spot->address - WINDOW_LOCAL < WINDOW_BYTES)
        return find_local(step, op, lane, spot);
    return spot->address - WINDOW_PARAMETER < WINDOW_BYTES ||
           find_global(step, op, is_checked, last, spot);
}

static void note_work(const Step *step, const Effect *effect, LaneMask lanes)
{
    int kernel_pc = effect->pc;
    for (const Call *call = step->call; call->caller; call = call->caller)
        kernel_pc = call->call_pc;
    ThreadChecks *threads =
        step->warp->block->core->checks->threads + warp_thread(step->executor, step->warp, 0);
    int pc = effect->pc;
    each_lane (lane, lanes) {
        threads[lane].work_pc = pc + 1;
        threads[lane].work_kernel_pc = kernel_pc;
    }
}

typedef enum { SPOTS_FAULTY, SPOTS_ALL_WRITTEN, SPOTS_TO_FOLLOW } SpotsFound;

/* Finds the spots of one access and looks for races there. `is_clean` says that the threads hold no
 * uninitialised value, so that their local memory needs no look. */
static SpotsFound visit_spots(Step *step, const Op *op, const Effect *effect, bool is_clean,
                              Spot *spots)
{
    const WarpAccess *access = &effect->accesses[op->access];
    Region *last = op->region;
    bool is_checked = check_coarsely(step, op, effect);
    bool is_public = false, is_written = !step->call->shadows;
    each_lane (lane, effect->executed) {
        Spot *spot = &spots[lane];
        *spot = (Spot){access->addresses[lane]};
        bool is_clean_local = is_clean && spot->address - WINDOW_LOCAL < WINDOW_BYTES;
        if (!is_clean_local && !find_spot(step, op, lane, is_checked, &last, spot))
            return SPOTS_FAULTY;
        is_public |= spot->cells != NULL;
        is_written &= is_all_written(op, spot);
    }
    if (is_public || is_checked)
        note_work(step, effect, effect->executed);
    leave_footprint(step, op, effect, spots);
    if (is_public)
        check_races(step, op, effect, spots);
    return is_written ? SPOTS_ALL_WRITTEN : SPOTS_TO_FOLLOW;
}

static void check_access(Step *step, const Op *op, const Effect *effect)
{
    bool is_clean = !step->call->shadows && !step->warp->core->local_shadows;
    if (op->window == WINDOW_LOCAL && is_clean)
        return;
    Spot spots[MAX_LANES];
    if (visit_spots(step, op, effect, is_clean, spots) == SPOTS_TO_FOLLOW)
        follow_access(step, op, effect, spots);
}

static void check_copy(Step *step, const Op *op, const Effect *effect)
{
    Spot from[MAX_LANES], to[MAX_LANES];
    if (visit_spots(step, op->source, effect, false, from) != SPOTS_FAULTY &&
        visit_spots(step, op, effect, false, to) != SPOTS_FAULTY)
        follow_copy(op, effect, from, to);
}

void check_instruction(Step *step, const Op *op, const Effect *effect)
{
    const Instruction *instruction = op->instruction;
    if (step->call->shadows)
        follow_registers(step, op, effect);
    if (instruction->op == OP_BRANCH && op->guard != NONE)
        note_work(step, effect, effect->lanes);
    if (!effect->executed)
        return;
    if (op->source)
        check_copy(step, op, effect);
    else if (op->access_bytes)
        check_access(step, op, effect);
    else if (instruction->op == OP_TRAP)
        note_work(step, effect, effect->executed);
    else if (instruction->op == OP_FENCE)
        order_fence(step->executor, step->warp, effect->executed, instruction->fence);
}
