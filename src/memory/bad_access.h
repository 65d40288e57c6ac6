/* The facts of an access as its author would see it: which variable, which index, and what is
 * likely to be wrong. They hold no pointer into the heap, so they stay true when that is
 * rewound. */
#pragma once

#include "memory/memory.h"

/* All that is known where an access is made. */
typedef struct AccessAttempt {
    const Program *program;
    const Memory *memory;
    const Instruction *instruction; /* NULL for a service's. */
    Address address;
    Address furthest; /* The highest address among the lanes, or 0. */
    uint64_t size;
    bool is_write;
    Address frame;             /* Of the running call, or of the one that holds `object`. */
    const FrameObject *object; /* NULL, or the local variable that the address is in or near. */

    /* For the host, `device` is NONE and the rest are zeros. */
    int device;
    const Function *kernel;
    const uint8_t *arguments;
    uint64_t grid_blocks, block_threads;
    int shared_bytes;
} AccessAttempt;

/* More of the source than this would bury the message that quotes it. */
enum { LONGEST_ACCESS_QUOTE = 60 };

typedef enum {
    INDEXED_NOT, /* A single value, or no array that is known. */
    INDEXED_BY_ELEMENT,
    INDEXED_BY_BYTE,
    INDEXED_BY_SUBSCRIPTS, /* `index` counts bytes into `array_type`. */
} Indexing;

/* As in "writes out[i] at index 1000". */
typedef struct AccessFacts {
    AccessMode mode;
    Indexing indexing;
    long long index;
    const DataType *array_type;
    unsigned long long bytes;
    char
        quote[LONGEST_ACCESS_QUOTE + 1]; /* The expression, or else the array's name, or else "". */
} AccessFacts;

typedef enum {
    PROBLEM_FREED,
    PROBLEM_READ_ONLY,
    PROBLEM_HOST_VTABLE, /* A virtual call on an object that the other side made. */
    PROBLEM_DEVICE_VTABLE,
    PROBLEM_HOST_MEMORY,
    PROBLEM_STAND_IN, /* A kernel is given the address that a GPU's variable has on the host. */
    PROBLEM_DEVICE_MEMORY,
    PROBLEM_PEER_MEMORY,
    PROBLEM_OUT_OF_BOUNDS,
    PROBLEM_MISALIGNED,
    PROBLEM_MEMORY_FULL,
    PROBLEM_NULL_POINTER,
    PROBLEM_OUTSIDE_FRAME,
    PROBLEM_ENDED_CALL, /* In the frame of a host function that has returned. */
    PROBLEM_SHARED_FROM_HOST,
    PROBLEM_WRAPPED_INDEX,
    PROBLEM_WILD_POINTER,
} AccessProblem;

/* The likely cause of PROBLEM_OUT_OF_BOUNDS. */
typedef enum {
    OVERRUN_UNEXPLAINED,
    OVERRUN_NO_DYNAMIC_SHARED,
    OVERRUN_NEGATIVE_INDEX,
    OVERRUN_OVERFLOWED_INDEX,
    OVERRUN_WIDE_ACCESS,
    OVERRUN_MISSING_SIZEOF,
    OVERRUN_OFF_BY_ONE,
    OVERRUN_LARGE_GRID,
    OVERRUN_LARGE_BLOCK,
    OVERRUN_POINTER_VARIABLE, /* The pointer itself was taken for what it points to. */
} OverrunCause;

/* Why a real GPU would probably not notice an overrun. */
typedef enum {
    LENIENCE_NONE,
    LENIENCE_ROUNDED_SIZE,
    LENIENCE_SHARED_MEMORY,
    LENIENCE_NEIGHBOUR
} Lenience;

typedef struct BadAccess {
    AccessFacts facts;
    AccessProblem problem;
    OverrunCause cause;
    Lenience lenience;
    unsigned long long address;
    unsigned long long threads; /* That share the array. */

    /* The array that it was meant for. */
    char name[LONGEST_ACCESS_QUOTE + 1]; /* "" unless it is a variable. */
    bool is_variable;
    unsigned long long array_bytes;
    const DataType *element;   /* NULL where only bytes can be counted. */
    int made_line, freed_line; /* 0 outside the user's code. */
    int owner;                 /* The GPU that it lies on. */
} BadAccess;

/* Both fill in a record that is all zeros. The first also serves accesses that are sound. */
void describe_access(const AccessAttempt *access, AccessFacts *facts);
void diagnose_access(const AccessAttempt *access, BadAccess *bad);

/* Rounds towards minus infinity, so that the byte just before an array lies at index -1. */
static inline int64_t divide_down(int64_t value, int64_t unit)
{
    assert(unit > 0);
    return value / unit - (value % unit < 0);
}
