/* The slow path of the host's accesses: first uses, managed and observed memory, and bad ones. */
#include "host/state.h"

/* The call whose frame holds the address; NULL if that is not in use. */
static const HostFrame *frame_holding(const HostLane *lane, Address address)
{
    int low = 0, high = lane->frames.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (lane->frames.items[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    const HostFrame *frame = low ? &lane->frames.items[low - 1] : NULL;
    return frame && address - frame->address < (uint64_t)frame->routine->function->frame_bytes
               ? frame
               : NULL;
}

AccessAttempt host_attempt(const HostLane *lane, const Instruction *instruction, Address address,
                           uint64_t size, bool is_write)
{
    AccessAttempt access = {.program = lane->program,
                            .memory = lane->memory,
                            .instruction = instruction,
                            .address = address,
                            .size = size,
                            .is_write = is_write,
                            .frame =
                                lane->frames.count > 0 ? array_last(&lane->frames)->address : 0,
                            .device = NONE};
    const HostFrame *frame = frame_holding(lane, address);
    if (frame && !(instruction && local_array_of(lane->program, instruction, is_write).variable)) {
        access.frame = frame->address;
        access.object =
            frame_object_near(frame->routine->function, (int64_t)(address - frame->address));
    }
    return access;
}

static bool refuse(HostLane *lane, const Instruction *instruction, Address address, uint64_t size,
                   bool is_write)
{
    AccessAttempt access = host_attempt(lane, instruction, address, size, is_write);
    /* A service may go on after its first bad access, which is the one to tell of. */
    if (lane->fault.kind == FAULT_NONE)
        fault_raise_access(&lane->fault, &access, host_lane_span(lane));
    return false;
}

/* Whether only a local variable may be accessed there, and not the red zones around it. */
static bool is_guarded(const HostLane *lane, Address address)
{
    return region_holds(lane->stack, address, 1) && lane->program->is_instrumented;
}

/* Where the local variable that holds the whole range starts, and its size; or 0. */
static Address find_local(const HostLane *lane, Address address, uint64_t size, uint32_t *room)
{
    const HostFrame *frame = frame_holding(lane, address);
    int64_t offset = frame ? (int64_t)(address - frame->address) : 0;
    const FrameObject *object = frame ? frame_object_near(frame->routine->function, offset) : NULL;
    if (!object || !frame_object_holds(object, offset, size))
        return 0;
    *room = (uint32_t)object->size;
    return frame->address + object->offset;
}

bool host_lane_check_local(HostLane *lane, Address address, uint64_t size, bool is_write)
{
    uint32_t room;
    return size == 0 || !is_guarded(lane, address) || find_local(lane, address, size, &room) ||
           refuse(lane, NULL, address, size, is_write);
}

static Extent variable_around(const HostLane *lane, Address address)
{
    uint32_t room = 0;
    if (is_guarded(lane, address)) {
        Address start = find_local(lane, address, 1, &room);
        return (Extent){.start = start, .size = room};
    }
    return region_extent(lane->memory, address);
}

bool host_check_reach(HostLane *lane, const Instruction *check, Address pointer, Address element)
{
    Extent home = variable_around(lane, pointer);
    if (!leaves_extent(home, pointer, element) || !variable_around(lane, element).size)
        return true;
    fault_raise_jump(&lane->fault, check, home, element, host_lane_span(lane));
    return false;
}

/* An instruction nearly always uses the same variable again. */
static bool stays_in_local(const HostLane *lane, HostOp *op, Address address, uint64_t size)
{
    if (op->object_returns == lane->returns && address >= op->object_start &&
        address + size <= op->object_start + op->object_size)
        return true;
    op->object_returns = lane->returns;
    op->object_start = find_local(lane, address, size, &op->object_size);
    return op->object_start != 0;
}

static Region *reach(HostLane *lane, Address address, uint64_t size, bool is_write)
{
    Region *region = region_find(lane->memory, address);
    if (!region || !region_holds(region, address, size) ||
        !region_is_reachable(lane->memory, region, NONE, is_write) ||
        !host_lane_check_local(lane, address, size, is_write))
        return NULL;
    region_note_touch(lane->memory, NONE, address, size, is_write);
    return region;
}

bool host_lane_read(HostLane *lane, Address from, void *bytes, uint64_t size)
{
    return size == 0 ||
           (reach(lane, from, size, false) && memory_read(lane->memory, 0, from, bytes, size)) ||
           refuse(lane, NULL, from, size, false);
}

bool host_lane_write(HostLane *lane, Address to, const void *bytes, uint64_t size)
{
    return size == 0 ||
           (reach(lane, to, size, true) && memory_write(lane->memory, 0, to, bytes, size)) ||
           refuse(lane, NULL, to, size, true);
}

bool host_lane_copy(HostLane *lane, Address to, Address from, uint64_t size)
{
    if (size > 0 && !reach(lane, from, size, false))
        return refuse(lane, NULL, from, size, false);
    return size == 0 ||
           (reach(lane, to, size, true) && memory_copy(lane->memory, 0, to, from, size)) ||
           refuse(lane, NULL, to, size, true);
}

bool host_lane_fill(HostLane *lane, Address to, uint8_t value, uint64_t size)
{
    return size == 0 ||
           (reach(lane, to, size, true) && memory_fill(lane->memory, 0, to, value, size)) ||
           refuse(lane, NULL, to, size, true);
}

static bool move_value(HostLane *lane, const Instruction *instruction, int index, Address address)
{
    int size = value_bytes(instruction->type), result = instruction->results[index];
    uint64_t old = 0, b = host_operand(lane, instruction->operands[1 + index], instruction->type);
    if (instruction->op == OP_STORE)
        return memory_write(lane->memory, 0, address, &b, size);
    memory_read(lane->memory, 0, address, &old, size);
    if (instruction->op == OP_ATOMIC) {
        uint64_t c = host_operand(lane, instruction->operands[2], instruction->type);
        uint64_t value = atomic_apply(instruction, old, b, c);
        if (!memory_write(lane->memory, 0, address, &value, size))
            return false;
    }
    if (result != NONE)
        host_set(array_last(&lane->frames)->routine->registers + result, size,
                 value_extend(instruction->type, old));
    return true;
}

/* A small direct-mapped cache of pages spares the pager a call for every access. */
static void note_touch(const HostLane *lane, Address address, uint64_t size, bool is_write,
                       TouchedPages *touches)
{
    uint64_t page = address / SMALLEST_MANAGED_PAGE;
    uint64_t *known = &touches->pages[page * HASH_MULTIPLIER >> 60];
    if (*known != page)
        region_note_touch(lane->memory, NONE, address, size, is_write);
    *known = page;
}

/* One word, in a page that is there already. */
static bool move_word(const HostOp *op, const Region *region, uint64_t offset, bool is_write)
{
    bool is_wide = op->guarded_kind == HOST_LOAD_64 || op->guarded_kind == HOST_STORE_64;
    bool is_word = is_wide || op->guarded_kind == HOST_LOAD_32 || op->guarded_kind == HOST_STORE_32;
    const MemoryPage *page = region_page(region, 0, offset);
    uint8_t *bytes = page_bytes(page, is_write);
    if (!is_word || !bytes || offset % (is_wide ? 8 : 4) != 0 ||
        (is_write && !page->states && page->state != BYTE_WRITTEN))
        return false;
    for (int i = 0; i <= is_wide; i++) {
        uint64_t at = offset % PAGE_BYTES + i * sizeof(uint32_t);
        if (is_write)
            memcpy(bytes + at, op->operands[1] + i, sizeof(uint32_t));
        else
            memcpy(op->result + i, bytes + at, sizeof(uint32_t));
        if (is_write && page->states)
            memset(page->states + at, BYTE_WRITTEN, sizeof(uint32_t));
    }
    return true;
}

/* Only plain memory is remembered in `op->region`, since the quick path looks at nothing else. */
static Region *find_region(const HostLane *lane, HostOp *op, Address address, uint64_t size)
{
    uint64_t in_array = address - array_last(&lane->frames)->address - op->local_start;
    if (op->local_end && in_array >= op->local_end - op->local_start)
        return NULL;
    if (is_guarded(lane, address) && !op->local_end &&
        op->instruction->operands[0].kind != OPERAND_FRAME &&
        !stays_in_local(lane, op, address, size))
        return NULL;
    if (region_holds(op->watched, address, size))
        return op->watched;
    Region *region = region_for(lane->memory, lane->program, op->instruction,
                                op->instruction->op != OP_LOAD, NONE, address);
    if (region && address < FIRST_MANAGED && !lane->memory->tracks_initialised)
        op->region = region;
    else if (region)
        op->watched = region;
    return region;
}

bool host_access(HostLane *lane, HostOp *op, TouchedPages *touches)
{
    const Instruction *instruction = op->instruction;
    Address address = host_get(op->operands[0], sizeof address) + op->offset;
    uint64_t size = op->access_bytes;
    bool is_write = instruction->op != OP_LOAD;
    Region *region = find_region(lane, op, address, size);
    if (!region)
        return refuse(lane, instruction, address, size, is_write);
    if (address >= FIRST_MANAGED)
        note_touch(lane, address, size, is_write, touches);
    if (lane->observer)
        lane->observer->access(lane->observer_context, lane, instruction, region, address);
    bool is_done = move_word(op, region, address - region->address, is_write);
    for (int i = 0; !is_done && i < instruction->count; i++)
        if (!move_value(lane, instruction, i, address + i * (size / instruction->count)))
            return refuse(lane, instruction, address, size, is_write);
    if (op->registers & array_last(&lane->frames)->shadowed && instruction->op == OP_STORE)
        shadows_store(lane, instruction, region, address);
    return true;
}
