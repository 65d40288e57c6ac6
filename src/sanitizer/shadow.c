/* Shadow memory hangs off the pages that it shadows, and like them appears on first use. */
#include "sanitizer/shadow.h"

#include "sanitizer/findings.h"

/* The race detector's cells are 14 times the memory that they watch. */
static size_t max_cell_bytes(const Sanitizer *sanitizer)
{
    return heap_limit(sanitizer->heap) / 2;
}

static size_t coarse_bytes(uint64_t bytes)
{
    return bytes / LINE_BYTES * sizeof(ShadowCell);
}

void release_cells(void *context, MemoryPage *page, uint64_t page_size)
{
    Sanitizer *sanitizer = context;
    sanitizer->cell_bytes -= page->is_coarse ? 0 : cell_bytes(page_size);
    heap_release(sanitizer->heap, page->shadow,
                 page->is_coarse ? coarse_bytes(page_size) : cell_bytes(page_size));
}

/* Turns lines' cells into those of their words. Word n was accessed by lane n. */
static void spread_lines(const ShadowCell *lines, int count, ShadowCell *words)
{
    for (int word = 0; word < count * LINE_WORDS; word++) {
        ShadowCell *cell = &words[word];
        *cell = lines[word / LINE_WORDS];
        AccessStamp *stamps[] = {&cell->write, &cell->others[0], &cell->others[1]};
        for (int i = 0; i < COUNT_OF(stamps); i++)
            stamps[i]->thread += stamps[i]->epoch ? word % LINE_WORDS : 0;
    }
}

/* Gives a page a cell for each word, or else says once that there is no more room. */
static void add_cells(WarpStep *step, const Op *op, MemoryPage *page, uint64_t page_size)
{
    Sanitizer *sanitizer = sanitizer_of(step->executor);
    if (sanitizer->cell_bytes + cell_bytes(page_size) <= max_cell_bytes(sanitizer)) {
        sanitizer->cell_bytes += cell_bytes(page_size);
        ShadowCell *cells = heap_allocate(sanitizer->heap, cell_bytes(page_size));
        if (page->is_coarse) {
            spread_lines(page->shadow, (int)(page_size / LINE_BYTES), cells);
            release_cells(sanitizer, page, page_size);
        }
        page->shadow = cells;
        page->is_coarse = false;
        return;
    }
    finding_add_unchecked(sanitizer, UNCHECKED_MEMORY,
                          call_span(sanitizer->program, step->call, op->instruction),
                          (int)(max_cell_bytes(sanitizer) / sizeof(ShadowCell) * 4 >> 20));
}

static void release_region_cells(Sanitizer *sanitizer, Region *region)
{
    for (uint64_t i = 0; region->live_size && i < region->page_count; i++) {
        MemoryPage *page = &region->pages[i];
        if (page->shadow)
            release_cells(sanitizer, page, region_page_bytes(region, i * PAGE_BYTES));
        page->shadow = NULL;
    }
}

void recycle_cells(Sanitizer *sanitizer)
{
    if (sanitizer->cell_bytes < max_cell_bytes(sanitizer) / 4)
        return;
    array_each (region, &sanitizer->memory->ordinary.regions)
        release_region_cells(sanitizer, *region);
    array_each (region, &sanitizer->memory->managed.regions)
        release_region_cells(sanitizer, *region);
}

static bool takes_whole_line(const WarpStep *step, const Op *op, const Effect *effect)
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
 * stands for a line's 32. */
ShadowCell *find_line_cell(WarpStep *step, const Op *op, const Effect *effect)
{
    if (!takes_whole_line(step, op, effect))
        return NULL;
    Executor *executor = step->executor;
    Address address = effect->accesses[op->access].addresses[0];
    const Region *region = region_for(executor->memory, executor->program, op->instruction,
                                      op->mode & MODE_WRITE, executor->device, address);
    if (!region || region->address % LINE_BYTES || !region_holds(region, address, LINE_BYTES) ||
        region->allocation.kind == MEMORY_CONSTANT)
        return NULL;
    uint64_t offset = address - region->address;
    MemoryPage *page = region_page(region, executor->device, offset);
    if (!page->shadow) {
        page->shadow =
            heap_allocate(executor->heap, coarse_bytes(region_page_bytes(region, offset)));
        page->is_coarse = true;
    }
    return page->is_coarse ? (ShadowCell *)page->shadow + offset % PAGE_BYTES / LINE_BYTES : NULL;
}

static bool find_global(WarpStep *step, const Op *op, bool skips_cells, Region **last,
                        LaneShadow *spot)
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
    MemoryPage *page = region_page(region, device, offset);
    /* A page needs a state for each byte only if this store could make them differ. */
    bool may_change =
        is_write && (page->state != BYTE_WRITTEN || step->call->shadows || op->source);
    spot->bytes = page->readable ? page->readable + within : NULL;
    spot->states = page->states ? page->states + within
                   : may_change ? region_states(memory, region, device, offset)
                                : NULL;
    spot->state = page->state;
    if (skips_cells || region->allocation.kind == MEMORY_CONSTANT)
        return true;
    if (!page->shadow || page->is_coarse)
        add_cells(step, op, page, region_page_bytes(region, offset));
    if (page->shadow && !page->is_coarse)
        spot->cells = (ShadowCell *)page->shadow + (within + region->address % 4) / 4;
    return true;
}

static bool find_local(WarpStep *step, const Op *op, int lane, LaneShadow *spot)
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
ALWAYS_INLINE bool find_spot(WarpStep *step, const Op *op, int lane, bool skips_cells,
                             Region **last, LaneShadow *spot)
{
    const ThreadBlock *block = step->warp->block;
    uint64_t offset = spot->address - WINDOW_SHARED;
    if (spot->address & (op->access_bytes - 1))
        return false;
    if (offset < WINDOW_BYTES) {
        if (offset < op->shared_start ||
            offset + op->access_bytes > MINIMUM(op->shared_end, (uint32_t)block->shared_bytes))
            return false;
        spot->bytes = block->shared + offset;
        spot->states = checks_of(block)->states + offset;
        spot->cells = checks_of(block)->cells + offset / 4;
        return true;
    }
    if (spot->address - WINDOW_LOCAL < WINDOW_BYTES)
        return find_local(step, op, lane, spot);
    offset = spot->address - WINDOW_PARAMETER;
    if (offset >= WINDOW_BYTES)
        return find_global(step, op, skips_cells, last, spot);
    const Launch *launch = block->launch;
    if (launch->argument_states && op->mode == MODE_READ &&
        offset + op->access_bytes <= (uint64_t)launch->kernel->parameter_bytes)
        spot->states = launch->argument_states + offset;
    return true;
}

SpotSummary find_spots(WarpStep *step, const Op *op, const Effect *effect, bool skips_cells,
                       bool skips_local, LaneShadow *spots)
{
    const WarpAccess *access = &effect->accesses[op->access];
    Region *last = op->region;
    bool is_public = false, is_written = true;
    each_lane (lane, effect->executed) {
        LaneShadow *spot = &spots[lane];
        *spot = (LaneShadow){.address = access->addresses[lane]};
        bool is_skipped = skips_local && spot->address - WINDOW_LOCAL < WINDOW_BYTES;
        if (!is_skipped && !find_spot(step, op, lane, skips_cells, &last, spot))
            return (SpotSummary){.is_faulty = true};
        is_public |= spot->cells != NULL;
        is_written &= is_all_written(op, spot);
    }
    return (SpotSummary){.is_public = is_public, .is_written = is_written};
}

const Texture *texture_as_load(const WarpStep *step, const Op *op, const Effect *effect, Op *load,
                               Effect *read)
{
    const Executor *executor = step->executor;
    const Texture *first = NULL;
    *read = (Effect){.pc = effect->pc, .accesses[0].space = SPACE_GLOBAL};
    each_lane (lane, effect->executed) {
        const Texture *texture = texture_find(
            executor->memory, lane_get(step->warp, step->call, op->operands[0], lane, 2));
        uint32_t coordinates[3];
        for (int axis = 0; axis < 3; axis++)
            coordinates[axis] = lane_get(step->warp, step->call, op->operands[1 + axis], lane, 1);
        Texel texel;
        if (!texture || texture->is_destroyed ||
            !texture_sample(executor->memory, executor->device, texture,
                            op->instruction->dimensions, coordinates, &texel))
            return NULL;
        first = first ? first : texture;
        if (texel.stored_at && texture_texel_bytes(texture) == texture_texel_bytes(first)) {
            read->executed |= UINT64_C(1) << lane;
            read->accesses[0].addresses[lane] = texel.stored_at;
        }
    }
    if (first)
        *load = (Op){.instruction = op->instruction,
                     .mode = MODE_READ,
                     .access_bytes = texture_texel_bytes(first),
                     .region = &executor->memory->nowhere};
    return first;
}
