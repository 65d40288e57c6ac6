/* Starts the record of a fault. */
#include "memory/fault.h"

Fault *fault_raise(Fault *fault, FaultKind kind, FaultReason reason, Span span)
{
    assert(kind != FAULT_NONE);
    memset(fault, 0, sizeof *fault);
    fault->kind = kind;
    fault->reason = reason;
    span_assign(&fault->span, span);
    fault->sm = NONE;
    return fault;
}

static FaultKind kind_of_problem(AccessProblem problem)
{
    switch (problem) {
    case PROBLEM_ENDED_CALL:
    case PROBLEM_FREED: return FAULT_USE_AFTER_FREE;
    case PROBLEM_MISALIGNED: return FAULT_MISALIGNED;
    case PROBLEM_MEMORY_FULL: return FAULT_LIMIT;
    case PROBLEM_HOST_VTABLE:
    case PROBLEM_DEVICE_VTABLE:
    case PROBLEM_HOST_MEMORY:
    case PROBLEM_STAND_IN:
    case PROBLEM_DEVICE_MEMORY:
    case PROBLEM_PEER_MEMORY: return FAULT_WRONG_SIDE;
    case PROBLEM_READ_ONLY:
    case PROBLEM_OUT_OF_BOUNDS:
    case PROBLEM_NULL_POINTER:
    case PROBLEM_OUTSIDE_FRAME:
    case PROBLEM_SHARED_FROM_HOST:
    case PROBLEM_WRAPPED_INDEX:
    case PROBLEM_WILD_POINTER: break;
    }
    return FAULT_OUT_OF_BOUNDS;
}

void fault_raise_access(Fault *fault, const AccessAttempt *attempt, Span span)
{
    fault_raise(fault, FAULT_OUT_OF_BOUNDS, REASON_BAD_ACCESS, span);
    diagnose_access(attempt, &fault->access);
    fault->kind = kind_of_problem(fault->access.problem);
    fault->limit_mib = memory_limit_mib(attempt->memory);
}

/* An unsigned index that is this large has gone below zero, so it is shown as signed too. */
void fault_raise_index(Fault *fault, const Instruction *check, uint64_t index, uint64_t count,
                       Span span)
{
    fault_raise(fault, FAULT_OUT_OF_BOUNDS, REASON_BAD_INDEX, span);
    fault->index.bound = check->bound;
    fault->index.index = value_bytes(check->type) == 8 ? (int64_t)index : (int32_t)index;
    fault->index.count = count;
}

void fault_raise_jump(Fault *fault, const Instruction *check, Extent home, Address element,
                      Span span)
{
    int64_t unit = (int64_t)check->operands[2].bits;
    fault_raise_index(fault, check, (uint64_t)((int64_t)(element - home.start) / unit),
                      MAXIMUM(home.size / (uint64_t)unit, 1), span);
}
