/* A launch, and what has been measured of it so far. */
#pragma once

#include "gpu/counters.h"
#include "gpu/launch.h"
#include "gpu/occupancy.h"

typedef struct LiveCounters {
    Counters counters;
    int pc;
} LiveCounters;

typedef struct Run {
    Launch launch;
    Cycle start, end; /* NEVER until it happens. */
    Cycle cycles;     /* Of the busiest SM. */
    Occupancy occupancy;
    int64_t warp_cycles;  /* Summed over the warps that have ended: how long each was resident. */
    int64_t block_cycles; /* Likewise for the blocks. */
    int sms_used;
    uint64_t retired_blocks;
    uint64_t timed_blocks; /* Those that the counters cover: all, unless it was cut short. */

    Cycle untimed_from;                     /* When the fast driver took over. */
    ARRAY(struct ThreadBlock *) unfinished; /* See gpu_give_up(). */
    struct Sampler *sampler; /* While the fast driver runs the others, if their time matters. */

    /* Read the counters through the functions below. While the launch runs, each instruction that
     * has issued has all of them; at its end only those that are not zero are kept. */
    ARRAY(struct LiveCounters *) live;
    ARRAY(struct PackedCounter) packed;
} Run;

/* For the timed driver: gives entry `index` of `live` its counters, and packs them all at the end.
 */
Counters *run_start_counting(Heap *heap, Run *run, int index, int pc);
void run_pack_counters(Heap *heap, Run *run);
/* Of a launch that has ended, and that nobody will ask about again. */
void run_release_counters(Heap *heap, Run *run);

/* The counters so far: of the whole launch, or of one line of `source`. */
Counters run_counters(const Run *run, const Program *program);
Counters run_line_counters(const Run *run, const Program *program, const Source *source, int line);
/* Adds each line's counters to lines[line], for the lines of `source` below `count`. */
void run_counters_by_line(const Run *run, const Program *program, const Source *source,
                          Counters *lines, int count);
/* Calls `visit` for each instruction that has counters. */
typedef void CounterVisitor(void *context, const Instruction *instruction,
                            const Counters *counters);
void run_each_instruction(const Run *run, const Program *program, CounterVisitor *visit,
                          void *context);
/* A copy in `arena`, which stays valid when the heap is rewound. */
Run *run_copy(const Run *run, Arena *arena);
