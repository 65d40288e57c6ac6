/* What all the warps of one executor share. */
#pragma once

#include "gpu/execute/decode.h"

typedef struct AccessHandlers {
    RowHandler *load, *store;
    RowHandler *load_shared_words, *store_shared_words;
} AccessHandlers;

/* A tally counts sectors of 32 bytes on every machine, which keeps counting cheap. */
enum { TALLY_SECTOR_SHIFT = 5 };

/* Cheap counts, from which the fast driver estimates time. */
typedef struct Tally {
    int64_t requests, global_requests, global_sectors, atomic_lanes;
} Tally;

typedef struct Engine {
    DecodedFunction *decoded; /* One for each of the program's functions. */
    const RowLoops *loops;
    const AccessHandlers *accesses;
    int halves;         /* Rows that a warp needs side by side: 1 or 2. */
    bool is_fast;       /* The fast driver is running. */
    Cycle clock_offset; /* It has no clock, so clock() counts its instructions instead. */
    uint64_t changes;   /* Goes up with whatever could end a wait: a store, a trap, the clock. */
    int64_t live_warps;
    int64_t idle_trips; /* Round idle loops, since any warp last went round another. */
    Tally tally;
    struct Meter *meter; /* NULL, or measures what the fast driver runs: see meter.h. */
} Engine;
