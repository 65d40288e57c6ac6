/* Follows uninitialised values through the host's code, as initcheck.c does through a kernel. Here
 * one is reported once it decides a branch or an address, or is given to the library. */
#include "sanitizer/host_initcheck.h"

#include "sanitizer/state.h"

static Tracked tracked(const HostLane *lane, Operand operand, ValueType type)
{
    return (Tracked){.value = host_operand(lane, operand, type),
                     .shadow = host_shadow(lane, operand, type)};
}

static void report_host_use(Sanitizer *sanitizer, const HostLane *lane, uint64_t shadow)
{
    if (shadow)
        report_use(sanitizer, shadow, VALUE_REACHES_HOST, host_lane_span(lane));
}

void follow_host_registers(void *context, HostLane *lane, const Instruction *instruction)
{
    Sanitizer *sanitizer = context;
    if (instruction->guard != NONE) {
        Operand guard = {.kind = OPERAND_REGISTER, .index = instruction->guard};
        Tracked condition = tracked(lane, guard, VALUE_U32);
        if (!is_settled(partial_value(sanitizer, condition)))
            report_host_use(sanitizer, lane, condition.shadow);
        if ((condition.value != 0) == instruction->guard_negated)
            return;
    }
    ValueType result = instruction_result_type(instruction);
    if (instruction_is_arithmetic(instruction)) {
        Tracked operands[ARITHMETIC_OPERANDS];
        for (int i = 0; i < ARITHMETIC_OPERANDS; i++)
            operands[i] =
                tracked(lane, instruction->operands[i], instruction_operand_type(instruction, i));
        host_set_shadow(lane, instruction->results[0], result,
                        shadow_of_result(sanitizer, instruction, operands));
        return;
    }
    for (int i = 0; i < instruction_operand_count(instruction); i++)
        if (is_operand_used(instruction->op, i))
            report_host_use(sanitizer, lane,
                            host_shadow(lane, instruction_operand(instruction, i),
                                        instruction_operand_type(instruction, i)));
    /* A call's result gets its shadow on the return, and until then may be an argument. */
    for (int i = 0; i < INLINE_RESULTS && instruction->op != OP_CALL; i++)
        host_set_shadow(lane, instruction->results[i], result, 0);
}

/* A byte's state, with what was never written now blamed on the running instruction. */
static int read_state(Sanitizer *sanitizer, const HostLane *lane, const Instruction *instruction,
                      const Region *region, Address address)
{
    int state = region_state(region, 0, address - region->address);
    if (!is_never_written(state))
        return state;
    Span span = host_lane_span(lane);
    if (origin_state(sanitizer, instruction, span) == NONE) {
        bool is_service = instruction->op == OP_TRAP;
        AccessAttempt read = host_attempt(lane, is_service ? NULL : instruction, address,
                                          is_service ? 1 : value_bytes(instruction->type), false);
        ValueOrigin *origin = origin_add_read(sanitizer, instruction, span, &read, state);
        origin->finding.cycle = sanitizer->operations.last_end;
    }
    return origin_state(sanitizer, instruction, span);
}

void follow_host_load(void *context, HostLane *lane, const Instruction *load, const Region *region,
                      Address address)
{
    for (int i = 0; i < load->count; i++) {
        uint64_t shadow = 0;
        for (int byte = 0; byte < value_bytes(load->type); byte++)
            shadow |= (uint64_t)read_state(context, lane, load, region, address++) << 8 * byte;
        if (load->op == OP_LOAD)
            host_set_shadow(lane, load->results[i], value_widened(load->type), shadow);
        else if (load->atomic != ATOMIC_EXCHANGE)
            report_host_use(context, lane, shadow);
    }
}

static void check_byte(Sanitizer *sanitizer, HostLane *lane, const Region *region, Address address)
{
    const Instruction *trap = host_lane_trap(lane)->instruction;
    report_host_use(sanitizer, lane, read_state(sanitizer, lane, trap, region, address));
}

void sanitizer_check_value(Sanitizer *sanitizer, HostLane *lane, Address from, uint64_t size)
{
    const Region *region = region_find(sanitizer->memory, from);
    for (uint64_t i = 0; region && i < size; i++)
        check_byte(sanitizer, lane, region, from + i);
}

/* A string need not fill its array. */
static bool is_text(const DataType *type)
{
    return string_equal(type->name, "char");
}

/* False for padding, for text, and for the members of a union, of which one is enough. */
static bool needs_value(const DataType *type, uint64_t offset)
{
    if (type->kind == DATA_ARRAY)
        return type->element->size && needs_value(type->element, offset % type->element->size);
    if (type->kind != DATA_STRUCT)
        return !is_text(type);
    array_each (member, &type->members)
        if (member > type->members.items && member->offset <= member[-1].offset)
            return false;
    array_each (member, &type->members)
        if (offset - member->offset < member->type->size)
            return needs_value(member->type, offset - member->offset);
    return false;
}

/* Without a type, a gap counts if it is too long for padding, and is not the rest of a string. */
static bool is_gap(const Sanitizer *sanitizer, const Region *region, Address start, Address at,
                   uint64_t length)
{
    enum { LONGEST_PADDING = 7 };
    if (length != LONGEST_PADDING + 1)
        return false;
    uint8_t before = 1;
    if (at - length >= start && region_state(region, 0, at - region->address) == BYTE_NEVER_WRITTEN)
        memory_read(sanitizer->memory, 0, at - length, &before, 1);
    return before != '\0';
}

void sanitizer_check_buffer(Sanitizer *sanitizer, HostLane *lane, Address start, uint64_t size)
{
    const Region *region = region_find(sanitizer->memory, start);
    int site = host_lane_trap(lane)->instruction->site;
    const DataType *type = site == NONE ? NULL : sanitizer->program->sites.items[site].accessed;
    bool has_type = type && type->size > 0 && !is_text(type);
    uint64_t length = 0;
    for (Address at = start; region && at < start + size; at++) {
        int state = region_state(region, 0, at - region->address);
        length = state == BYTE_WRITTEN ? 0 : length + 1;
        if (length == 0)
            continue;
        if (has_type ? needs_value(type, (at - start) % type->size)
                     : shadow_is_computed(sanitizer, state) ||
                           is_gap(sanitizer, region, start, at, length)) {
            check_byte(sanitizer, lane, region, has_type ? at : at - (length - 1));
            return;
        }
    }
}

void sanitizer_check_argument(Sanitizer *sanitizer, HostLane *lane, Address from,
                              const DataType *type, uint8_t *states)
{
    if (type->kind != DATA_STRUCT) {
        sanitizer_check_value(sanitizer, lane, from, type->size);
        return;
    }
    const Region *region = region_find(sanitizer->memory, from);
    const Instruction *trap = host_lane_trap(lane)->instruction;
    for (uint64_t i = 0; region && i < type->size; i++)
        if (region_state(region, 0, from - region->address + i) && needs_value(type, i))
            states[i] = (uint8_t)read_state(sanitizer, lane, trap, region, from + i);
}

void sanitizer_check_result(Sanitizer *sanitizer, int device, Address start)
{
    const Region *region = region_find(sanitizer->memory, start);
    for (uint64_t i = 0; region && i < region->live_size; i++) {
        int state = region_state(region, device, i);
        if (state != BYTE_WRITTEN && !is_never_written(state))
            report_use(sanitizer, state, VALUE_IS_RESULT, (Span){0});
    }
}
