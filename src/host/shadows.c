/* An observer's shadow registers. A call gets them only with its first shadow that is not zero, so
 * a sound program pays nothing for them. */
#include "host/state.h"

static size_t shadow_bytes(const HostFrame *frame)
{
    return ((size_t)frame->routine->function->register_count + 2) * sizeof(uint32_t);
}

static uint64_t get_shadow(const HostFrame *frame, Operand operand, ValueType type)
{
    if (!frame->shadowed || operand.kind != OPERAND_REGISTER)
        return 0;
    return host_get(frame->shadows + operand.index, value_bytes(type));
}

static void summarise(HostFrame *frame, int index)
{
    frame->shadowed &= ~register_set_of(index);
    for (int i = index % REGISTER_SET_BITS; i < frame->routine->function->register_count;
         i += REGISTER_SET_BITS)
        frame->shadowed |= frame->shadows[i] ? register_set_of(i) : 0;
}

static void set_shadow(Heap *heap, HostFrame *frame, int index, ValueType type, uint64_t shadow)
{
    if (index == NONE || index >= frame->routine->function->register_count ||
        (!shadow && !frame->shadowed))
        return;
    if (!frame->shadows)
        frame->shadows = heap_allocate(heap, shadow_bytes(frame));
    host_set(frame->shadows + index, value_bytes(type), shadow);
    for (int i = 0; i < value_registers(type); i++)
        summarise(frame, index + i);
}

uint64_t host_shadow(const HostLane *lane, Operand operand, ValueType type)
{
    return get_shadow(array_last(&lane->frames), operand, type);
}

void host_set_shadow(HostLane *lane, int index, ValueType type, uint64_t shadow)
{
    set_shadow(lane->heap, array_last(&lane->frames), index, type, shadow);
}

void shadows_enter(HostLane *lane, const Argument *arguments, int count)
{
    HostFrame *callee = array_last(&lane->frames);
    for (int i = 0, word = 0; i < count; word += value_registers(arguments[i++].type))
        set_shadow(lane->heap, callee, word, arguments[i].type,
                   get_shadow(callee - 1, arguments[i].operand, arguments[i].type));
}

void shadows_leave(HostLane *lane, const Instruction *leave)
{
    HostFrame *callee = array_last(&lane->frames);
    if (lane->frames.count > 1) {
        const Instruction *call = callee->call->instruction;
        set_shadow(lane->heap, callee - 1, call->results[0], call->type,
                   get_shadow(callee, leave->operands[0], leave->type));
    }
    heap_release(lane->heap, callee->shadows, shadow_bytes(callee));
}

void shadows_store(HostLane *lane, const Instruction *store, Region *region, Address address)
{
    int size = value_bytes(store->type);
    for (int i = 0; i < store->count; i++, address += size) {
        uint64_t shadow = host_shadow(lane, store->operands[1 + i], store->type);
        for (int byte = 0; shadow && byte < size; byte++, shadow >>= 8)
            region_set_states(lane->memory, region, address + byte, 1, shadow & 0xff);
    }
}
