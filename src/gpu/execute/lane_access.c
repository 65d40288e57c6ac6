/* Accesses a lane at a time: the plain definition of loads and stores, and those of services. */
#include "gpu/execute/engine.h"
#include "memory/bad_access.h"
#include "sanitizer/hooks.h"

Space space_of(Address address)
{
    switch (address & -WINDOW_BYTES) {
    case WINDOW_SHARED: return SPACE_SHARED;
    case WINDOW_LOCAL: return SPACE_LOCAL;
    case WINDOW_CONSTANT: return SPACE_CONSTANT;
    case WINDOW_PARAMETER: return SPACE_PARAMETER;
    default: return SPACE_GLOBAL;
    }
}

/* A range of shared or local memory, or of the arguments; NULL if it does not fit. */
static uint8_t *window_bytes(const Warp *warp, const Call *call, int lane, Address address,
                             uint64_t size)
{
    const Block *block = warp->block;
    uint64_t offset = address % WINDOW_BYTES, limit = 0;
    uint8_t *bytes = NULL;
    if (space_of(address) == SPACE_SHARED) {
        bytes = block->shared;
        limit = block->shared_bytes;
    } else if (space_of(address) == SPACE_PARAMETER) {
        bytes = (uint8_t *)block->launch->arguments;
        limit = block->launch->kernel->parameter_bytes;
    } else if (space_of(address) == SPACE_LOCAL && warp->core->local) {
        bytes = warp->core->local + (size_t)lane * warp->core->local_stride;
        limit = call->frame + call->routine->function->frame_bytes;
    }
    return bytes && offset <= limit && size <= limit - offset ? bytes + offset : NULL;
}

static bool refuse(Executor *executor, const Warp *warp, int lane, BadAccess access)
{
    const Path *path = warp_path_of(warp, lane);
    access.program = executor->program;
    access.memory = executor->memory;
    access.device = executor->device;
    access.launch = warp->block->launch;
    access.frame = WINDOW_LOCAL + path->call->frame;
    access.shared_bytes = warp->block->shared_bytes;
    Text text = {0};
    FaultKind kind = explain_bad_access(&access, &text);
    const Instruction *next = &access.program->code.items[path->pc];
    Span span =
        call_span(access.program, path->call, access.instruction ? access.instruction : next);
    lane_fault(executor, warp, lane, kind, span, "%s", text_string(&text));
    text_free(&text);
    return false;
}

static bool refuse_lane(Step *step, const Op *op, RowMask lanes, int lane)
{
    BadAccess access = {.instruction = op->instruction,
                        .address = step_address(step, op, lane),
                        .size = op->access_bytes,
                        .is_write = op->mode & MODE_WRITE};
    each_lane (other, lanes)
        access.furthest = MAXIMUM(access.furthest, step_address(step, op, other));
    return refuse(step->executor, step->warp, step->first_lane + lane, access);
}

Region *region_for(const Memory *memory, const Program *program, const Instruction *instruction,
                   bool is_write, int device, Address address)
{
    uint64_t size = instruction_access_bytes(instruction);
    int site = instruction_site(instruction, is_write);
    int symbol = site == NONE ? NONE : program->sites.items[site].symbol;
    Region *region = region_find(memory, address);
    bool is_fine = region && region_holds(region, address, size) &&
                   region_is_reachable(memory, region, device, is_write) &&
                   (symbol == NONE || region->symbol == &program->symbols.items[symbol]);
    return is_fine ? region : NULL;
}

static uint8_t *global_bytes(Step *step, Op *op, Address address, bool is_write)
{
    Memory *memory = step->executor->memory;
    int device = step->executor->device;
    if (!region_holds(op->region, address, op->access_bytes)) {
        Region *found = region_for(memory, step->executor->program, op->instruction,
                                   op->mode & MODE_WRITE, device, address);
        if (!found)
            return NULL;
        op->region = found;
    }
    uint64_t offset = address - op->region->address;
    /* Only a packed symbol can start off the alignment of an access, which could span two pages. */
    if (offset % PAGE_BYTES + op->access_bytes > PAGE_BYTES)
        return NULL;
    uint8_t *page = region_open_page(memory, op->region, device, offset, is_write);
    return page ? page + offset % PAGE_BYTES : NULL;
}

/* The bytes that one lane's access means, or NULL if it is a bad one. */
static uint8_t *lane_bytes(Step *step, Op *op, int lane, bool is_write)
{
    Address address = step_address(step, op, lane);
    if (address & (op->access_bytes - 1))
        return NULL;
    if (!has_own_window(address))
        return global_bytes(step, op, address, is_write);
    uint64_t offset = address % WINDOW_BYTES;
    if (space_of(address) == SPACE_SHARED &&
        (offset < op->shared_start || offset + op->access_bytes > op->shared_end))
        return NULL;
    if (op->local_end &&
        offset - step->call->frame - op->local_start >= op->local_end - op->local_start)
        return NULL;
    if (space_of(address) == SPACE_PARAMETER && is_write)
        return NULL;
    return window_bytes(step->warp, step->call, step->first_lane + lane, address, op->access_bytes);
}

static void count_scattered(Step *step, const Op *op, RowMask lanes)
{
    Tally *tally = &step->engine->tally;
    tally->requests++;
    if (space_of(step_address(step, op, first_lane(lanes))) == SPACE_GLOBAL) {
        tally->global_requests++;
        tally->global_sectors += DIVIDE_UP(lane_count(lanes), 2);
    }
}

/* What lane_bytes() needs in its two common cases, taken out of the loop over lanes. */
typedef struct {
    Address start;
    uint64_t size; /* An access may begin at any offset below this. */
    uint8_t *shared;
    const Page *pages;
} Reach;

ALWAYS_INLINE Reach reach_of(const Step *step, const Op *op, RowMask lanes)
{
    const Block *block = step->warp->block;
    const Region *region = op->region;
    Reach reach = {region->address, region->live_size};
    if (space_of(step_address(step, op, first_lane(lanes))) == SPACE_SHARED) {
        uint32_t end = MINIMUM(op->shared_end, (uint32_t)block->shared_bytes);
        uint32_t start = MINIMUM(op->shared_start, end);
        reach = (Reach){WINDOW_SHARED + start, end - start, block->shared + start};
    } else if (reach.size > 0) {
        reach.pages = region_page(region, step->executor->device, 0);
    }
    bool is_usable =
        reach.size >= (uint64_t)op->access_bytes && !(reach.start & (op->access_bytes - 1));
    reach.size = is_usable ? reach.size - op->access_bytes + 1 : 0;
    return reach;
}

static void note_touches(const Step *step, const Op *op, const Address *addresses, RowMask lanes)
{
    Address last = 0;
    each_lane (lane, lanes) {
        if ((addresses[lane] ^ last) >= SMALLEST_MANAGED_PAGE)
            region_note_touch(step->executor->memory, step->executor->device, addresses[lane],
                              op->access_bytes, op->mode & MODE_WRITE);
        last = addresses[lane];
    }
}

bool find_places(Step *step, Op *op, RowMask lanes, bool is_write, uint8_t **places)
{
    Address addresses[ROW_LANES], misaligned = op->access_bytes - 1;
    widen_addresses(op, step_row(step, op->operands[0]), addresses);
    Reach reach = reach_of(step, op, lanes);
    count_scattered(step, op, lanes);
    each_lane (lane, lanes) {
        uint64_t offset = addresses[lane] - reach.start;
        bool is_common = offset < reach.size && !(offset & misaligned);
        uint8_t *page = is_common && reach.pages
                            ? page_bytes(&reach.pages[offset >> PAGE_SHIFT], is_write)
                            : NULL;
        if (page)
            places[lane] = page + offset % PAGE_BYTES;
        else if (is_common && reach.shared)
            places[lane] = reach.shared + offset;
        else if (!(places[lane] = lane_bytes(step, op, lane, is_write)))
            return refuse_lane(step, op, lanes & UINT32_MAX << lane, lane);
    }
    if (step->engine->is_fast && step->executor->memory->touch)
        note_touches(step, op, addresses, lanes);
    return true;
}

ALWAYS_INLINE void move_piece(const Op *op, uint32_t *row, uint8_t *const *places, int offset,
                              RowMask lanes, int size)
{
    if (op->mode == MODE_WRITE)
        each_lane (lane, lanes)
            write_value(places[lane] + offset, size, row[lane]);
    else if (size == 4)
        each_lane (lane, lanes)
            row[lane] = read_value(places[lane] + offset, size);
    else
        each_lane (lane, lanes)
            row[lane] =
                value_extend(op->instruction->type, read_value(places[lane] + offset, size));
}

bool execute_access_by_lane(Step *step, Op *op, RowMask lanes)
{
    bool is_write = op->mode == MODE_WRITE;
    step->engine->changes += is_write;
    uint8_t *places[ROW_LANES];
    if (!find_places(step, op, lanes, is_write, places))
        return false;
    for (int i = 0; i < op->piece_count; i++) {
        if (op->piece_bytes == 4)
            move_piece(op, step_row(step, op->pieces[i]), places, 4 * i, lanes, 4);
        else
            move_piece(op, step_row(step, op->pieces[i]), places, i * op->piece_bytes, lanes,
                       op->piece_bytes);
    }
    return true;
}

static bool can_reach(const Executor *executor, Address address, bool is_write)
{
    const Region *region = region_find(executor->memory, address);
    return region && region_is_reachable(executor->memory, region, executor->device, is_write);
}

bool warp_read_memory(const Executor *executor, const Warp *warp, int lane, Address address,
                      void *bytes, uint64_t size)
{
    if (!has_own_window(address))
        return can_reach(executor, address, false) &&
               memory_read(executor->memory, executor->device, address, bytes, size);
    const Path *path = warp_path_of(warp, lane);
    const uint8_t *from =
        window_bytes(warp, path ? path->call : &warp->core->root, lane, address, size);
    if (from)
        memcpy(bytes, from, size);
    return from != NULL;
}

bool warp_load(Executor *executor, const Warp *warp, int lane, Address from, void *bytes,
               uint64_t size)
{
    if (size > 0 && !warp_read_memory(executor, warp, lane, from, bytes, size))
        return refuse(executor, warp, lane, (BadAccess){.address = from, .size = size});
    if (executor->sanitizer)
        check_service_read(executor, warp, lane, from, size);
    return true;
}

bool warp_store(Executor *executor, const Warp *warp, int lane, Address to, const void *bytes,
                uint64_t size)
{
    if (size == 0 || (can_reach(executor, to, true) &&
                      memory_write(executor->memory, executor->device, to, bytes, size)))
        return true;
    uint8_t *place = window_bytes(warp, warp_path_of(warp, lane)->call, lane, to, size);
    if (!place || space_of(to) == SPACE_PARAMETER)
        return refuse(executor, warp, lane,
                      (BadAccess){.address = to, .size = size, .is_write = true});
    memcpy(place, bytes, size);
    return true;
}
