/* The CPU: the program's main thread, and a second one for stream callbacks. Each has a clock of
 * its own, which runs ahead of the computer's by the work that the thread has just done. */
#pragma once

#include "host/interpreter.h"
#include "system/description/errors.h"

typedef struct HostThread {
    HostLane *lane; /* NULL for a script. */
    double clock;   /* In cycles, but not whole ones: an instruction takes a fraction of one. */
    bool is_running;
    bool has_call;   /* The lane stands at a call to the runtime, which is served at `clock`. */
    bool has_result; /* That call is over, except for its wait. */
    CudaError result;
} HostThread;

typedef struct Host {
    HostThread main, callback;
    HostThread *running; /* The one that is being served. */
    int current_device;  /* As cudaSetDevice chose it. */
    Span call_span;      /* Of the latest call to the runtime. */
} Host;
