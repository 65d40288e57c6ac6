/* Accesses a lane at a time: the plain definition of loads and stores, and those of services. */
#include "gpu/execute/calls.h"
#include "gpu/execute/handlers.h"
#include "gpu/execute/lanes.h"
#include "gpu/execute/meter.h"
#include "gpu/execute/observer.h"

/* A range of shared or local memory, or of the arguments; NULL if it does not fit. */
static uint8_t *window_bytes(const Warp *warp, const WarpCall *call, int lane, Address address,
                             uint64_t size)
{
    const ThreadBlock *block = warp->block;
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
        limit = call->frame + call->decoded->function->frame_bytes;
    }
    return bytes && offset <= limit && size <= limit - offset ? bytes + offset : NULL;
}

/* `access` comes from block_attempt(). */
static bool refuse(Executor *executor, const Warp *warp, int lane, AccessAttempt *access)
{
    const Path *path = warp_path_of(warp, lane);
    assert(path && "a lane that has ended accesses nothing");
    access->frame = WINDOW_LOCAL + path->call->frame;
    const Instruction *next = &executor->program->code.items[path->pc];
    Span span =
        call_span(executor->program, path->call, access->instruction ? access->instruction : next);
    fault_raise_access(&executor->fault, access, span);
    return locate_fault(executor, warp, lane);
}

static bool refuse_lane(WarpStep *step, const Op *op, RowMask lanes, int lane)
{
    AccessAttempt access = block_attempt(step->executor, step->warp->block);
    access.instruction = op->instruction;
    access.address = step_address(step, op, lane);
    access.size = op->access_bytes;
    access.is_write = op->mode & MODE_WRITE;
    each_lane (other, lanes)
        access.furthest = MAXIMUM(access.furthest, step_address(step, op, other));
    return refuse(step->executor, step->warp, step->first_lane + lane, &access);
}

static bool refuse_service(Executor *executor, const Warp *warp, int lane, Address address,
                           uint64_t size, bool is_write)
{
    AccessAttempt access = block_attempt(executor, warp->block);
    access.address = address;
    access.size = size;
    access.is_write = is_write;
    return refuse(executor, warp, lane, &access);
}

/* `op->region` is an inline cache: an instruction nearly always uses the same allocation again. */
static uint8_t *global_bytes(WarpStep *step, Op *op, Address address, bool is_write)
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
static uint8_t *lane_bytes(WarpStep *step, Op *op, int lane, bool is_write)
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

/* Only a guess, of two lanes to a sector: counting them would cost as much as the access. */
static void count_scattered(WarpStep *step, const Op *op, RowMask lanes)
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
    const MemoryPage *pages;
} Reach;

ALWAYS_INLINE Reach reach_of(const WarpStep *step, const Op *op, RowMask lanes)
{
    const ThreadBlock *block = step->warp->block;
    const Region *region = op->region;
    Reach reach = {.start = region->address, .size = region->live_size};
    if (space_of(step_address(step, op, first_lane(lanes))) == SPACE_SHARED) {
        uint32_t end = MINIMUM(op->shared_end, (uint32_t)block->shared_bytes);
        uint32_t start = MINIMUM(op->shared_start, end);
        reach = (Reach){
            .start = WINDOW_SHARED + start, .size = end - start, .shared = block->shared + start};
    } else if (reach.size > 0) {
        reach.pages = region_page(region, step->executor->device, 0);
    }
    bool is_usable =
        reach.size >= (uint64_t)op->access_bytes && !(reach.start & (op->access_bytes - 1));
    reach.size = is_usable ? reach.size - op->access_bytes + 1 : 0;
    return reach;
}

static void note_touches(const WarpStep *step, const Op *op, const Address *addresses,
                         RowMask lanes)
{
    Address last = 0;
    each_lane (lane, lanes) {
        if ((addresses[lane] ^ last) >= SMALLEST_MANAGED_PAGE)
            region_note_touch(step->executor->memory, step->executor->device, addresses[lane],
                              op->access_bytes, op->mode & MODE_WRITE);
        last = addresses[lane];
    }
}

static void meter_lanes(Meter *meter, const Op *op, Address *addresses, RowMask lanes)
{
    int count = 0;
    each_lane (lane, lanes)
        if (space_of(addresses[lane]) == SPACE_GLOBAL)
            addresses[count++] = addresses[lane];
    if (count)
        meter->touch(meter, op, addresses, count, op->access_bytes);
}

/* All lanes are checked before any byte moves, since a load may overwrite its own address. */
bool find_places(WarpStep *step, Op *op, RowMask lanes, bool is_write, uint8_t **places)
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
    if (meter_wants_touches(step->engine->meter) && !reach.shared)
        meter_lanes(step->engine->meter, op, addresses, lanes);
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

bool execute_access_by_lane(WarpStep *step, Op *op, RowMask lanes)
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
        return refuse_service(executor, warp, lane, from, size, false);
    if (executor->observer && executor->observer->service_read)
        executor->observer->service_read(executor, warp, lane, from, size);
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
        return refuse_service(executor, warp, lane, to, size, true);
    memcpy(place, bytes, size);
    return true;
}
