/* One launch of a kernel: what `kernel<<<grid, block, bytes>>>(arguments)` asked for. */
#pragma once

#include "gpu/spec.h"
#include "memory/fault.h"
#include "memory/memory.h"

typedef struct Launch {
    int id; /* From 0, in the order in which the host launched. */
    const Function *kernel;
    Dim3 grid, block;
    int dynamic_shared_bytes;
    const uint8_t *arguments; /* kernel->parameter_bytes of them. */
    uint8_t *argument_states; /* NULL, or an observer's shadow of those. */
    Span span;
    void *observer_data; /* NULL unless an observer keeps something for it. */

    struct Screen *screen; /* NULL, or looks for signs of a race: see execute/screen.h. */
    bool is_interleaved;   /* The fast driver must let its resident blocks collide. */
    bool is_watched;       /* By an observer that looks at some launches only. */
} Launch;
