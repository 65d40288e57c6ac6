/* Turns races into findings. One mistake makes many pairs of lines race, and is one finding. */
#pragma once

#include "sanitizer/findings.h"
#include "sanitizer/footprint.h"

/* Two lines that race, with what tells one mistake from another. */
typedef struct RacingPair {
    FindingKey key;
    int mistake;      /* The pairs of one mistake share this number, with its finding. */
    Address variable; /* The start of the array or allocation. */

    /* Between threads. */
    const Function *kernel;          /* NULL between streams. */
    const Instruction *load, *store; /* A side that writes, and one that reads or NULL. */
    RaceCause cause;
    int barrier_pc;            /* Of the block's last __syncthreads(). */
    int first_line, last_line; /* A barrier between these would put the two in order. */
    int write_lines[2];        /* Of the sides that write. */

    /* Between streams: likewise, a wait between these times would. */
    ChainId chains[2];
    LogicalTime times[2];
} RacingPair;

/* Whether a race of threads between these lines needs no further look. One across blocks does, if
 * the advice so far is a barrier. */
bool thread_race_is_known(const Sanitizer *sanitizer, const FindingKey *key, bool is_in_shared,
                          bool across_blocks);
/* NULL unless it is a new mistake, or tells a known one better. The caller fills in the rest. */
Finding *report_thread_race(Sanitizer *sanitizer, const RacingPair *pair);

typedef struct ActorUse {
    const Actor *actor;
    AccessMode mode;
} ActorUse;

void report_stream_race(Sanitizer *sanitizer, ActorUse one, ActorUse other, AddressRange range,
                        StreamCause cause);
