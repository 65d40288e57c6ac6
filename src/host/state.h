/* The inside of the host's lane.
 *
 * Each function has one set of registers at a fixed place, so a decoded operand is a plain pointer,
 * be it to a register or to a constant. A recursive call saves the set and restores it after. */
#pragma once

#include "host/interpreter.h"
#include "host/observer.h"
#include "isa/host_operations.h"
#include "memory/bounds.h"
#include "memory/values.h"

/* What the interpreter dispatches on: an OperationRow, or one of these. */
typedef enum {
    HOST_GUARD = HOST_OPERATION_END, /* Then `guarded_kind`, if the guard holds. */
    HOST_CHECK_DIVISOR,              /* Then `operation`. */
    HOST_LOAD_8,
    HOST_LOAD_32,
    HOST_LOAD_64,
    HOST_STORE_8,
    HOST_STORE_32,
    HOST_STORE_64,
    HOST_ACCESS, /* Any other. */
    HOST_JUMP,
    HOST_JUMP_IF,
    HOST_JUMP_UNLESS,
    HOST_MATH,
    HOST_CALL,
    HOST_RETURN,
    HOST_TRAP,
    HOST_BOUND,
    HOST_REACH,
    HOST_UNDEFINE,
    HOST_NOTHING,
} HostKind;

/* A pre-decoded instruction. */
typedef struct HostOp {
    int kind, guarded_kind;
    uint32_t *result;
    const uint32_t *operands[3];
    union {
        int64_t offset;
        struct HostOp *target;
        int operation;
    };
    const Region *region; /* The plain memory that it used last. */
    Region *watched;      /* Likewise, but managed or observed: each access needs more care. */
    const Instruction *instruction;
    const uint32_t *guard;
    /* The array in the frame that an observed access must stay in. */
    uint32_t local_start, local_end;
    /* The local variable that it was last seen to stay in, while `returns` has this value. */
    Address object_start;
    uint32_t object_size, object_returns;
    RegisterSet registers; /* Those that it names. */
    uint32_t access_bytes;
    uint32_t constants[3][2];
} HostOp;

typedef struct HostRoutine {
    const Function *function;
    HostOp *ops;         /* NULL until it first runs. */
    uint32_t *registers; /* Then a spare value, then the frame addresses. */
    int register_words;
    ARRAY(int) frame_offsets;
    int active_calls;
} HostRoutine;

typedef struct HostFrame {
    HostRoutine *routine;
    HostOp *call; /* In the caller. */
    Address address;
    int64_t stack_bytes;  /* Used by this call and those below it. */
    uint32_t *shadows;    /* NULL, or an observer's shadow registers, */
    RegisterSet shadowed; /* and those among them that are not zero. */
} HostFrame;

/* Managed pages that were reported as touched during this run of the lane, in which no GPU can take
 * them back. It is no part of the heap, since it depends on how a run is cut into calls. */
typedef struct TouchedPages {
    uint64_t pages[16];
} TouchedPages;

struct HostLane {
    Heap *heap;
    const Program *program;
    Memory *memory;
    const HostObserver *observer; /* NULL for none. */
    void *observer_context;
    Region *stack;
    HostRoutine *routines;
    ARRAY(HostFrame) frames;
    ARRAY(uint32_t) saved_registers;
    ARRAY(uint64_t) arguments;
    uint32_t returns; /* Of observed calls that had local variables in memory. */
    HostOp *next;
    int64_t instructions;
    bool is_trapped;
    TrapRequest trap;
    Fault fault;
};

ALWAYS_INLINE uint64_t host_get(const uint32_t *from, size_t bytes)
{
    uint64_t value;
    if (bytes < 8)
        return *from;
    memcpy(&value, from, sizeof value);
    return value;
}

ALWAYS_INLINE void host_set(uint32_t *to, size_t bytes, uint64_t value)
{
    if (bytes < 8)
        *to = (uint32_t)value;
    else
        memcpy(to, &value, sizeof value);
}

static inline uint32_t *host_frame_addresses(const HostRoutine *routine)
{
    return routine->registers + routine->function->register_count + 2;
}

HostRoutine *host_routine(HostLane *lane, int function);
/* False, after a fault, if the element lies in another variable than the pointer does. */
bool host_check_reach(HostLane *lane, const Instruction *check, Address pointer, Address element);
/* Any load, store or atomic, at lane->next. False after a fault. */
bool host_access(HostLane *lane, HostOp *op, TouchedPages *touches);

/* shadows.c. The first two work on the callee's frame, while it is the last. */
void shadows_enter(HostLane *lane, const Argument *arguments, int count);
void shadows_leave(HostLane *lane, const Instruction *leave);
/* After the store, which has marked its bytes as written. */
void shadows_store(HostLane *lane, const Instruction *store, Region *region, Address address);
