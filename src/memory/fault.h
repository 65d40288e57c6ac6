/* What stops a program, as facts. system/report/ puts them into words.
 *
 * Faults lie in the rewindable heap, so they are cleared and then filled in where they lie, and
 * are copied with memcpy (see span_assign). */
#pragma once

#include "base/cycle.h"
#include "base/message.h"
#include "memory/bad_access.h"
#include "memory/bounds.h"
#include "memory/dim3.h"

/* The limits whose passing is a stack overflow. */
enum {
    MAX_LOCAL_BYTES = 512 << 10, /* A thread's, in CUDA. */
    /* A real GPU's default stack holds 1 KiB a thread, so its recursion ends far sooner. */
    MAX_CALL_DEPTH = 1024,
    /* The usual limit of a Linux or macOS process. Saved registers count too. */
    HOST_STACK_BYTES = 8 << 20,
};

/* The class of a fault, which decides the CUDA error and the exit status. */
typedef enum {
    FAULT_NONE,
    FAULT_OUT_OF_BOUNDS,
    FAULT_MISALIGNED,
    FAULT_WRONG_SIDE, /* A host pointer on the device, or the reverse. */
    FAULT_USE_AFTER_FREE,
    FAULT_ASSERTION,
    FAULT_TRAP,           /* A kernel calls __trap(). */
    FAULT_DIVIDE_BY_ZERO, /* Only on the host. */
    FAULT_STACK_OVERFLOW,
    FAULT_DEADLOCK,
    FAULT_ENDLESS,
    FAULT_LIMIT,
} FaultKind;

/* What exactly happened. The comments name the fields of Fault that say more. */
typedef enum {
    REASON_TOLD,       /* text */
    REASON_BAD_ACCESS, /* access */
    REASON_BAD_INDEX,  /* index */
    REASON_TEXTURE_UNKNOWN,
    REASON_TEXTURE_DESTROYED,
    REASON_TEXTURE_MEMORY,
    REASON_BAD_FUNCTION_POINTER,
    REASON_DIVIDE_BY_ZERO,
    REASON_QUOTIENT_TOO_LARGE, /* The lowest integer is divided by -1. */
    REASON_DEEP_RECURSION,     /* function, and in a kernel depth */
    REASON_LARGE_FRAME,        /* function */
    REASON_NO_ROOM_FOR_CALL,   /* function, depth, limit_mib */
    REASON_NO_ROOM_FOR_BLOCK,  /* function, limit_mib */
    REASON_IDLE_LOOP,          /* It repeats itself, and polls nothing. */
    REASON_SIMT_DEADLOCK,      /* It waits for a lane that its warp's one pc can never reach. */
    REASON_ALL_WAITING,
    REASON_LONG_LOOP,
    REASON_LONG_THREAD,
    REASON_LONG_LAUNCH,
    REASON_LATE_LAUNCH,
} FaultReason;

/* A subscript that fails its check in instrumented code. */
typedef struct BadIndex {
    Bound bound;
    long long index;
    unsigned long long count;
} BadIndex;

typedef struct Fault {
    FaultKind kind;
    FaultReason reason;
    Span span;
    Dim3 block, thread;
    LaunchShape shape;
    int sm; /* NONE on the host and under the fast driver. */
    Cycle cycle;

    const Message *text; /* For the one-off faults of library calls. It lies in the heap. */
    BadAccess access;
    BadIndex index;
    const Function *function;
    int depth;
    size_t limit_mib;
} Fault;

/* Clears the rest, for the caller to fill in. Returns `fault`. */
Fault *fault_raise(Fault *fault, FaultKind kind, FaultReason reason, Span span);
/* Raises the fault that a bad access is. */
void fault_raise_access(Fault *fault, const AccessAttempt *attempt, Span span);
/* Likewise for a `bound` instruction that fails with these operands. */
void fault_raise_index(Fault *fault, const Instruction *check, uint64_t index, uint64_t count,
                       Span span);
/* For an OP_REACH whose element lies outside the variable `home`. */
void fault_raise_jump(Fault *fault, const Instruction *check, Extent home, Address element,
                      Span span);
