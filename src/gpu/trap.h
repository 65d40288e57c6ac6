/* A trap: one lane, of the host or of a warp, asks system/ for a service such as printf. */
#pragma once

#include "memory/fault.h"

typedef struct TrapRequest {
    const Instruction *instruction;
    const uint64_t *arguments;
    uint64_t result;
    const struct Warp *warp; /* NULL on the host. */
    int lane;
    Span span;    /* The innermost caller in the user's code. */
    Fault *fault; /* For a service that fails to fill in. */
} TrapRequest;
