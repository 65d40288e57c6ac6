/* Functional warming (Wunderlich and others, SMARTS, 2003): every global access of an untimed
 * launch passes through the tags of the GPU's last cache. So the launch finds what earlier work
 * left there, and later work finds what it leaves. */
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

/* Who makes an access. */
typedef struct Accessor {
    uint32_t wave; /* From 1 to LAST_WAVE, and on from launch to launch. */
    WarpAge *age;
    Writes *writes;
    bool is_recorded; /* Then every write is counted, since its block will stand for many. */
} Accessor;

typedef struct RecentLine RecentLine;

/* One launch's use of what all SMs share. */
typedef struct SharedUse {
    Gpu *gpu;
    RecentLine *recent;
    uint32_t request;              /* Counts them, round and round. */
    const Instruction *first_half; /* Of a request whose second half may follow. */
    Accessor accessor;             /* The caller keeps this up to date. */
    uint32_t lines_per_warp;       /* Each resident warp's share of the last cache. */
    int64_t warps, first_touches;  /* Of all that have touched memory. */
    Traffic *traffic;              /* Of each instruction, in the order of the costs. */
    int slice_count;
    Tick *slice_writes; /* How long stores and atomics keep each slice of the last cache. */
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
/* An instruction accesses `bytes` at each of the addresses. Each lies in one sector. */
void shared_use_add(SharedUse *use, const Instruction *instruction, AccessMode mode,
                    const Address *addresses, int count, int bytes);

/* In cycles. */
double shared_use_of_dram(const SharedUse *use);
double shared_use_of_busiest_slice(const SharedUse *use);
