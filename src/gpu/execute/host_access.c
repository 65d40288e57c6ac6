/* The host's accesses that are not simple: first uses, managed and checked memory, and bad ones. */
#include "gpu/execute/bad_access.h"
#include "gpu/execute/host.h"
#include "gpu/sanitizer/hooks.h"

static bool refuse(HostLane *lane, const Instruction *instruction, Address address, uint64_t size,
                   bool is_write)
{
    BadAccess access = {lane->program, lane->memory, instruction, address, 0, size, is_write, NONE};
    access.frame = lane->frames.count > 0 ? array_last(&lane->frames)->address : 0;
    Text text = {0};
    FaultKind kind = explain_bad_access(&access, &text);
    if (lane->fault.kind == FAULT_NONE)
        fault_raise(&lane->fault, kind, host_lane_span(lane), "the host %s", text_string(&text));
    text_free(&text);
    return false;
}

static Region *reach(const HostLane *lane, Address address, uint64_t size, bool is_write)
{
    Region *region = region_find(lane->memory, address);
    if (!region || !region_holds(region, address, size) ||
        !region_is_reachable(lane->memory, region, NONE, is_write))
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

/* Copying a whole struct may move its padding, so only a scalar counts as used. */
static void check_use(HostLane *lane, const Instruction *load, const Region *region, Address at)
{
    const uint8_t *states = region_page(region, 0, at - region->address)->states;
    int state = states ? states[(at - region->address) % PAGE_BYTES] : BYTE_WRITTEN;
    if (state == BYTE_WRITTEN || state == BYTE_NEVER_WRITTEN || load->site == NONE)
        return;
    const DataType *type = lane->program->sites.items[load->site].accessed;
    if (type && type->kind <= DATA_POINTER)
        check_host_use(lane->sanitizer, state, host_lane_span(lane));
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

bool host_access(HostLane *lane, HostOp *op)
{
    const Instruction *instruction = op->instruction;
    Address address = host_operand(lane, instruction->operands[0], VALUE_U64) + instruction->offset;
    uint64_t each = value_bytes(instruction->type), size = each * instruction->count;
    bool is_write = instruction->op != OP_LOAD;
    const Region *region = reach(lane, address, size, is_write);
    uint64_t in_array = address - array_last(&lane->frames)->address - op->local_start;
    if (!region || (op->local_end && in_array >= op->local_end - op->local_start) ||
        !site_allows(lane->program, instruction, region))
        return refuse(lane, instruction, address, size, is_write);
    if (address < FIRST_MANAGED && !lane->memory->tracks_initialised)
        op->region = region;
    if (lane->sanitizer && !is_write)
        check_use(lane, instruction, region, address);
    for (int i = 0; i < instruction->count; i++)
        if (!move_value(lane, instruction, i, address + i * each))
            return refuse(lane, instruction, address, size, is_write);
    return true;
}
