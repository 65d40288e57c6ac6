/* Puts an access into words: which variable, which index, and what is likely to be wrong. */
#pragma once

#include "gpu/launch.h"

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
