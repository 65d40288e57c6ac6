/* A run that can be visited at any cycle, by checkpoint and replay, within a budget of memory. */
#pragma once

#include "system/system.h"

typedef struct History History;

/* The timeline so far, with each launch's totals. It is a copy, which a seek leaves valid. */
typedef struct Outcome {
    bool is_complete;
    Cycle last_cycle;           /* The furthest reached. */
    ARRAY(Activity) activities; /* With their runs and counters as of last_cycle. */
    Fault fault;
} Outcome;

/* Borrows all that the options point to. A budget of 0 stands for 512 MiB. */
History *history_new(const SystemOptions *options, size_t budget_bytes);
void history_free(History *history);

/* These two return false, early, after about `effort` instructions' work: call them again to go
 * on. Exploring runs on from the furthest cycle reached to the end, and leaves the system there. */
bool history_explore(History *history, int64_t effort);
/* Afterwards the system stands at the end of `cycle` (or of the run), and the trace covers it. */
bool history_seek(History *history, Cycle cycle, int64_t effort);
/* Traces another SM from the next seek on. SM 0 of GPU 0 is watched at first. */
void history_watch(History *history, int device, int sm);

/* Seeking invalidates all that was reached through the system, and may rewrite the trace. A trace
 * that fits its budget covers the whole explored run, the cycles still ahead included. */
const System *history_system(const History *history);
const Trace *history_trace(const History *history);
const Outcome *history_outcome(const History *history);
