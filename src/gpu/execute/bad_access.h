/* Puts an access into words: which variable, which index, and what is likely to be wrong. */
#pragma once

#include "gpu/launch.h"

/* A local array of numbers, which an access names and so must stay inside. */
typedef struct LocalArray {
    const Variable *variable; /* NULL for none. */
    uint32_t start, end;      /* In its call's frame. */
} LocalArray;

/* Only unoptimised code has any, since the optimiser merges accesses and shares frame space. */
LocalArray local_array_of(const Program *program, const Instruction *instruction);

typedef struct BadAccess {
    const Program *program;
    const Memory *memory;
    const Instruction *instruction; /* NULL for a service's. */
    Address address;
    Address furthest; /* The highest address among the lanes, or 0. */
    uint64_t size;
    bool is_write;
    int device;           /* NONE for the host. */
    const Launch *launch; /* NULL for the host. */
    int shared_bytes;
    Address frame; /* Of the running call. */
} BadAccess;

/* Appends "writes out[i] at index 1000". */
void describe_access(const BadAccess *access, Text *out);
/* Appends that, and why it cannot be done. */
FaultKind explain_bad_access(const BadAccess *access, Text *out);
