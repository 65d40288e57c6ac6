/* What a launch counts as it runs, in all and for each instruction. */
#pragma once

#include "gpu/spec.h"

/* name, key, what the warp waits for */
#define STALL_REASONS(X)                                      \
    X(MEMORY, "long_scoreboard", "global or local memory")    \
    X(SHARED, "short_scoreboard", "shared memory")            \
    X(DEPENDENCY, "wait", "an earlier result")                \
    X(BARRIER, "barrier", "the block's other warps")          \
    X(UNIT_BUSY, "math_pipe_throttle", "a busy unit")         \
    X(SHARED_BUSY, "mio_throttle", "a turn at shared memory") \
    X(MEMORY_BUSY, "lg_throttle", "a turn at global memory")  \
    X(BRANCH, "branch_resolving", "a branch")                 \
    X(FETCH, "no_instruction", "starting, or fetching code")

typedef enum {
#define X(name, key, cause) STALL_##name,
    STALL_REASONS(X)
#undef X
        STALL_REASON_COUNT
} StallReason;

const char *stall_key(StallReason reason);
const char *stall_cause(StallReason reason);

/* The names are those of `profile --json` and of a lesson's placeholders. */
/* clang-format off */
#define COUNTERS(X) \
    X(instructions) X(lane_instructions) X(flops) X(barriers) \
    X(branches) X(divergent_branches) X(mispredicted_branches) X(warp_switches) \
    X(global_load_requests) X(global_load_sectors) X(global_load_ideal_sectors) \
    X(global_store_requests) X(global_store_sectors) X(global_store_ideal_sectors) \
    X(global_load_bytes) X(global_store_bytes) /* the distinct bytes that lanes asked for */ \
    X(shared_load_requests) X(shared_load_wavefronts) \
    X(shared_store_requests) X(shared_store_wavefronts) X(shared_bank_conflicts) \
    X(shared_lanes) /* that took part in those requests */ \
    X(local_load_sectors) X(local_store_sectors) X(constant_requests) X(constant_passes) \
    X(texture_requests) X(texture_sectors) \
    X(atomic_requests) X(atomic_passes) /* of both memories; an atomic is no load or store */ \
    X(global_atomic_requests) X(global_atomic_sectors) X(global_atomic_ideal_sectors) \
    X(global_atomic_bytes) X(global_atomic_passes) \
    X(shared_atomic_requests) X(shared_atomic_wavefronts) X(shared_atomic_ideal_wavefronts) \
    X(atomic_wait_cycles) /* of each line, for its turn at the cache that does the atomic */ \
    X(l1_hits) X(l1_misses) X(l2_hits) X(l2_misses) X(l3_hits) X(l3_misses) /* sectors read */ \
    X(dram_read_bytes) X(dram_write_bytes)
/* clang-format on */

typedef struct Counters {
#define X(name) int64_t name;
    COUNTERS(X)
#undef X
    /* Cycles that warps spent stalled. An instruction is charged for the waits that it caused. */
    int64_t stalls[STALL_REASON_COUNT];
    int64_t ready_cycles;   /* Cycles that warps spent ready but not selected. */
    int64_t predicated_off; /* Those lane_instructions that a false guard made do nothing. */
    int64_t jumps;          /* Those branches that have no condition. */
} Counters;

void counters_add(Counters *total, const Counters *part);
void counters_subtract(Counters *total, const Counters *part);
void counters_scale(Counters *counters, double factor);
/* The cycles that warps spent selected, ready or stalled. */
int64_t counters_warp_cycles(const Counters *counters);
/* Arithmetic intensity, the x axis of a roofline. 0 without DRAM traffic. */
double counters_flops_per_byte(const Counters *counters);

/* The counters, then figures derived from them such as "active_lanes" and "l1_hit_percent".
 * Names run out with NULL. */
const char *counters_name(int index);
double counters_value(const Counters *counters, const GpuSpec *spec, int index);
bool counters_get(const Counters *counters, const GpuSpec *spec, const char *name, double *value);
