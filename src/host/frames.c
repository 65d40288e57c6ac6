/* Looks into the host's call stack, for what is too rare to have been decoded. */
#include "host/state.h"

Span host_lane_span(const HostLane *lane)
{
    Span span = lane->next ? lane->next->instruction->span : (Span){0};
    for (int i = lane->frames.count - 1; i > 0 && !span_is_users(span); i--)
        span = lane->frames.items[i].call->instruction->span;
    return span;
}

uint64_t host_operand(const HostLane *lane, Operand operand, ValueType type)
{
    if (operand.kind == OPERAND_REGISTER)
        return host_get(array_last(&lane->frames)->routine->registers + operand.index,
                        value_bytes(type));
    return operand.bits + (operand.kind == OPERAND_FRAME ? array_last(&lane->frames)->address : 0);
}
