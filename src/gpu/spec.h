/* The description of one GPU. Every size, latency and rate that the model uses comes from here. */
#pragma once

#include "base/field.h"

/* Time, for the whole simulated computer, in cycles of the GPU's clock. */
typedef int64_t Cycle;
#define NEVER INT64_MAX

enum { MAX_LANES = 64, MAX_BANKS = 64, MAX_CACHES = 3 };

typedef struct CacheSpec {
    uint64_t bytes; /* 0 where the machine lacks this level. */
    int ways;
    int latency;            /* Of a load that hits here, from issue to use. */
    double bytes_per_cycle; /* Of each copy of this cache. */
    bool is_private;        /* Each SM has its own. */
} CacheSpec;

typedef struct DramSpec {
    uint64_t bytes;
    int latency; /* Of a load that misses every cache, from issue to use. */
    double bytes_per_cycle;
    int read_bytes; /* What one miss reads. */
} DramSpec;

typedef struct GpuSpec {
    char name[FIELD_STRING_BYTES];    /* "h100" */
    char product[FIELD_STRING_BYTES]; /* "NVIDIA H100 80GB HBM3" */
    char note[FIELD_STRING_BYTES];    /* Shown beside the name: "scaled", "estimate". */
    int major, minor;                 /* Compute capability. */
    double clock_mhz;

    int sms, schedulers, warp_size;
    bool independent_lanes; /* Lanes that wait for each other make progress (Volta and later). */

    int max_threads_per_block, max_warps_per_sm, max_blocks_per_sm;
    int registers_per_sm, max_thread_registers;
    int shared_per_sm, shared_per_block, shared_per_block_opt_in, shared_reserved;
    int constant_bytes;

    int banks, sector_bytes, line_bytes;
    CacheSpec caches[MAX_CACHES]; /* L1 first. */
    DramSpec dram;
} GpuSpec;

extern const Field gpu_spec_fields[];

/* NULL, or a sentence that names the fields that contradict each other. */
const char *gpu_spec_problem(const GpuSpec *spec);
int gpu_spec_cache_count(const GpuSpec *spec);
