/* Metrics: the figures that are derived from a launch's raw counters. Their names follow Nsight
 * Compute, so that a student meets them again there. */
#pragma once

#include "gpu/run.h"

/* 0 where there is no whole. */
double share_of(double part, double whole);

/* A figure that adds up over instructions, and so can be charged to a line. */
typedef int64_t (*Metric)(const Counters *counters);

/* Loads and stores together. The ideal is the fewest sectors that hold the bytes asked for. */
int64_t global_sectors(const Counters *counters);
int64_t ideal_global_sectors(const Counters *counters);
int64_t local_sectors(const Counters *counters);
int64_t dram_bytes(const Counters *counters);
/* A wavefront is what the lessons call a pass. The ideal is their number without bank conflicts. */
int64_t shared_requests(const Counters *counters);
int64_t shared_wavefronts(const Counters *counters);
int64_t ideal_shared_wavefronts(const Counters *counters);
/* With those of atomics. */
int64_t all_global_sectors(const Counters *counters);
int64_t all_ideal_global_sectors(const Counters *counters);
int64_t all_shared_wavefronts(const Counters *counters);
int64_t all_ideal_shared_wavefronts(const Counters *counters);
int64_t divergent_branches(const Counters *counters);
/* In warp cycles. The first two count waits for a value, and waits for room in a queue. */
int64_t memory_stalls(const Counters *counters);
int64_t shared_stalls(const Counters *counters);
int64_t barrier_stalls(const Counters *counters);

/* For each instruction, on average. */
double active_lanes(const Counters *counters);

/* With `--sample` only some blocks are timed. This factor leads from those to all. */
double sampling_factor(const Run *run);
/* Resident warps as a share of an SM's most: what the limits allow, and the mean over a launch. */
double theoretical_occupancy(const GpuSpec *spec, const Occupancy *occupancy);
double achieved_occupancy(const GpuSpec *spec, const Run *run);
/* How many times over the grid fills the GPU. */
double waves_of(const GpuSpec *spec, const Run *run);
