/* Functional warming (Wunderlich and others, SMARTS, 2003): the global accesses of an untimed
 * launch pass through the tags of the GPU's last cache. So the launch finds what earlier work
 * left there, and later work finds what it leaves.
 *
 * Code that keeps finding its lines there changes nothing, so only a sample of its runs is shown.
 * A line that it misses in between stays absent until a later run finds that out. */
#pragma once

#include "gpu/timing/model.h"

/* How many lines a warp has touched, and how many of them before any other warp of its wave. */
typedef struct WarpAge {
    uint32_t touches, first_touches;
} WarpAge;

/* A block's stores and atomics. */
typedef struct Writes {
    double time;    /* At the slices of the last cache. */
    double crowded; /* The part of that at the slice that was then the busiest. */
} Writes;

static inline void writes_add(Writes *total, Writes part)
{
    total->time += part.time;
    total->crowded += part.crowded;
}

enum { LAST_WAVE = 1 << 29 };

/* What is known of the accesses of one piece of code. */
typedef struct CodeHabit {
    int64_t trust; /* Rises with each line that it hits, and falls when it changes the cache. */
    int to_skip, skipped; /* Runs until the next that is shown, and since the last. */
    /* Of the last run that was shown. Those that are skipped are taken to be like it. */
    uint32_t touches;
    Writes writes;
} CodeHabit;

/* Who runs a piece. */
typedef struct Accessor {
    uint32_t wave; /* From 1 to LAST_WAVE, and on from launch to launch. */
    WarpAge *age;
    CodeHabit *habit;
    bool is_recorded; /* Then all that it does is counted, since its block will stand for many. */
} Accessor;

typedef struct RecentLine RecentLine;
typedef struct SliceLoad SliceLoad;

/* One launch's use of what all SMs share. */
typedef struct SharedUse {
    Gpu *gpu;
    RecentLine *recent;
    uint32_t request;              /* Counts them, round and round. */
    const Instruction *first_half; /* Of a request whose second half may follow. */
    Accessor accessor;             /* Of the piece that is running. */
    uint32_t piece;                /* Counts those that are shown, round and round. */
    int weight;                    /* How many runs of that piece this one stands for. */
    uint32_t touches_before;       /* The warp's age when it began. */
    bool has_changed;              /* It has missed a line, made one dirty, or used a link. */
    uint32_t lines_per_warp;       /* Each resident warp's share of the last cache. */
    int64_t warps, first_touches;  /* Of all that have touched memory. */
    Traffic *traffic;              /* Of each instruction, in the order of the costs. */
    int slice_count;
    SliceLoad *slices;     /* How long stores and atomics keep each slice of the last cache. */
    double write_variance; /* That sampling has added to those times, summed over the slices. */
    int64_t written_lines;
    uint64_t random;
    double crowding; /* Summed over the slices: see warming.c. */

    /* Memory across a link, such as the host's. */
    Cycle link_until;
    Cycle link_latency[2]; /* Of a read and a write; 0 until there was one. */
    /* Managed memory. */
    Cycle paged_until;
    int64_t page_faults;
} SharedUse;

/* A table that the launches of one GPU share. */
RecentLine *recent_lines_new(Heap *heap);
void shared_use_set_up(SharedUse *use, Gpu *gpu, RecentLine *recent, int resident_warps);
void shared_use_release(SharedUse *use);

/* Either passes over a run of a piece, or returns false. Then it must be shown: its beginning, its
 * accesses and its end. */
static inline bool shared_use_skips_piece(SharedUse *use, CodeHabit *habit, WarpAge *age)
{
    if (habit->to_skip == 0)
        return false;
    habit->to_skip--;
    habit->skipped++;
    use->warps += age->touches == 0 && habit->touches > 0;
    age->touches += habit->touches;
    return true;
}

void shared_use_begin_piece(SharedUse *use, Accessor accessor);
void shared_use_end_piece(SharedUse *use);
/* An instruction accesses `bytes` at each of the addresses. Each lies in one sector. */
void shared_use_add(SharedUse *use, const Instruction *instruction, AccessMode mode,
                    const Address *addresses, int count, int bytes);

/* In cycles. */
double shared_use_of_dram(const SharedUse *use);

typedef struct BusiestSlice {
    double cycles;
    double certainty; /* From 0, if its lead may be chance, to 1. */
} BusiestSlice;

BusiestSlice shared_use_of_busiest_slice(const SharedUse *use);
