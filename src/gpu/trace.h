/* The story of one SM, written down as it runs, for the pictures to tell.
 *
 * The model books an access's whole journey when it issues, so a record holds every cycle at which
 * something happens to it, and a picture of any moment is a function of the records and that cycle.
 * A trace is no part of the machine's state: recording changes nothing. */
#pragma once

#include "gpu/counters.h"
#include "gpu/warp.h"

typedef enum { STATE_SELECTED, STATE_READY, STATE_STALLED, STATE_COMPLETED } WarpState;

/* Holds until the warp's next one. */
typedef struct StateRecord {
    Cycle from;
    WarpState state;
    StallReason reason;
    int cause;   /* The issue whose result is awaited, or NONE. */
    int next_pc; /* The instruction that the warp issues, or would like to. */
} StateRecord;

typedef struct WarpRecord {
    int launch;
    uint64_t block;
    int index; /* In its block. */
    int scheduler;
    LaneMask lanes;   /* Those that hold a thread. */
    Cycle start, end; /* `end` is its first cycle as completed, and NEVER until then. */
    ARRAY(StateRecord) states;
    ARRAY(int) issues;
} WarpRecord;

typedef struct IssueRecord {
    Cycle cycle;
    Cycle done; /* The first cycle at which its result can be used. */
    int warp;   /* Into the trace's warps. */
    int pc;
    LaneMask alive, lanes, executed; /* See Warp and Effect. */
    bool diverged;
    bool mispredicted;
    Unit unit;
    int access;       /* The first of its run in the trace's accesses, or NONE. */
    int access_count; /* A copy has its read, then its write. */
} IssueRecord;

typedef struct LaneRecord {
    Address address;
    uint64_t value; /* The first value read or written. */
    int pass;       /* From 0: when shared memory, the constant cache or an atomic serves it. */
    int served; /* The cycles from the issue to its pass or turn, or until its sector is done. */
} LaneRecord;

typedef struct SectorRecord {
    Address address;
    uint64_t used_bytes; /* A bit for each byte that a lane asked for. */
    LaneMask lanes;
    int served_by;     /* A cache's index, or the number of caches for DRAM. */
    int first_lookup;  /* The caches before this one let it pass, and count no hit and no miss. */
    int atomic_cycles; /* For all the turns of its line, from `handled[first_lookup]` on. */
    /* For each level up to served_by: when the request gets there, and when its turn comes. */
    Cycle arrives[MAX_CACHES + 1], handled[MAX_CACHES + 1];
    /* When the data leaves each level on its way back; unused for a store. */
    Cycle leaves[MAX_CACHES + 1];
    Cycle done;
} SectorRecord;

typedef struct AccessRecord {
    int issue;
    AccessMode mode;
    Space space;
    int bytes;      /* For each lane. */
    int first_lane; /* Into the trace's lanes: one for each lane of the warp, active or not. */
    int first_overwritten; /* Into the trace's: `bytes` for each lane. NONE for a read. */
    /* Shared and constant memory, and atomics. Pass n is served at first_pass + n * pass_interval.
     */
    int passes, ideal_passes;
    Cycle first_pass;
    int pass_interval;
    /* Global, local and texture memory, in the order of their addresses. */
    int first_sector, sector_count, ideal_sectors;
} AccessRecord;

/* Kept for every SM, not only the watched one. */
typedef struct BlockRecord {
    int launch;
    uint64_t index;
    int sm;
    Cycle start, end;
} BlockRecord;

typedef struct Trace {
    int device, sm; /* What is watched. */
    /* It tells of the cycles in [from, until). Once it holds `budget` bytes, `until` moves in. */
    Cycle from, until;
    size_t budget;
    ARRAY(BlockRecord) blocks;
    ARRAY(WarpRecord) warps;
    ARRAY(IssueRecord) issues; /* In the order of time. */
    ARRAY(AccessRecord) accesses;
    ARRAY(LaneRecord) lanes;
    ARRAY(SectorRecord) sectors;
    /* Memory changes when a write issues. Until it lands, pictures show what was there before. */
    ARRAY(uint8_t) overwritten;

    /* The recorder's own notes. */
    bool has_begun;
    Cycle next_cycle; /* Earlier ones, if run again, are not recorded twice. */
    size_t bytes;
    ARRAY(int) slot_warps; /* The record of the warp in each of the SM's slots. */
} Trace;

/* Leaves it empty, and ready to record again from `from`. */
void trace_free(Trace *trace);

/* NULL before the warp starts. */
const StateRecord *trace_state_at(const Trace *trace, int warp, Cycle cycle);
/* The last issue at or before `cycle`, of one warp or (given NONE) of any; NONE if none. */
int trace_issue_at(const Trace *trace, int warp, Cycle cycle);
