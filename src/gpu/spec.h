/* The description of one GPU. The timing model takes its sizes, latencies and rates from here.
 * What is built in is a named constant, and docs/timing-model.md lists those. gpu_spec_fields,
 * in spec.c, says what each field means. Times are in cycles. */
#pragma once

#include "base/cycle.h"
#include "base/field.h"
#include "base/message.h"

enum {
    MAX_LANES = 64, /* A mask of lanes is one 64-bit word, */
    MAX_BANKS = 64, /* and so is a mask of banks. */
    MAX_CACHES = 3,
    MAX_SCHEDULERS = 8,   /* Twice what any SM has had. */
    MAX_SMS = 256,        /* Nearly twice the largest GPU described here. */
    MAX_LINE_SECTORS = 8, /* A cache keeps a line's sectors in 8-bit masks. */
    BANK_BYTES = 4,
};

/* name, key, label */
#define UNITS(X)                       \
    X(INT, "int", "INT")               \
    X(FP32, "fp32", "FP32")            \
    X(FP64, "fp64", "FP64")            \
    X(SFU, "sfu", "SFU")               \
    X(LOAD_STORE, "load_store", "LSU") \
    X(TEXTURE, "texture", "TEX")       \
    X(CONTROL, "control", "branch")

typedef enum {
#define X(name, key, label) UNIT_##name,
    UNITS(X)
#undef X
        UNIT_COUNT
} Unit;

typedef struct UnitSpec {
    int lanes; /* In the whole SM, shared out evenly among its schedulers. */
    int latency;
} UnitSpec;

/* What is one instruction here, but a sequence of them on real hardware. */
#define SEQUENCES(X)                \
    X(INT_DIVIDE, "int_divide")     \
    X(FLOAT_DIVIDE, "float_divide") \
    X(SQUARE_ROOT, "square_root")   \
    X(FAST_SINE, "fast_sine")       \
    X(FAST_MATH, "fast_math")       \
    X(LIBRARY_MATH, "library_math") \
    X(POWER, "power")

typedef enum {
#define X(name, key) SEQUENCE_##name,
    SEQUENCES(X)
#undef X
        SEQUENCE_COUNT
} Sequence;

typedef struct SequenceSpec {
    int instructions, sfu_instructions, latency;
} SequenceSpec;

typedef enum {
    POLICY_ROUND_ROBIN,
    POLICY_GREEDY_THEN_OLDEST,
    POLICY_GREEDY_THEN_NEXT
} SchedulingPolicy;

typedef struct DispatchSpec {
    double blocks_per_cycle;
    int sm_interval, latency, warm_up;
    double warp_interval, fetch_cycles;
} DispatchSpec;

/* A memory that serves a warp in passes: shared memory, and the constant cache. */
typedef struct PassSpec {
    int latency;      /* Of an access that takes one pass. */
    int pass_latency; /* What each further pass adds to that. */
    int pass_cycles;  /* How long a pass keeps the memory from other warps. */
} PassSpec;

typedef struct CacheSpec {
    uint64_t bytes; /* 0 where the machine lacks this level. */
    int ways;
    int latency;            /* Of a load that hits here, from issue to use. */
    double bytes_per_cycle; /* Of each copy of this cache. */
    bool is_private;        /* Each SM has its own. */
    bool writes_through;
    bool holds_shared;
    int slices, slice_bytes;
    int duplicate_percent;
    double line_cycles, fill_cycles, write_cycles, partial_write_cycles;
} CacheSpec;

typedef struct DramSpec {
    uint64_t bytes;
    int latency; /* Of a load that misses every cache, from issue to use. */
    double bytes_per_cycle;
    int read_bytes; /* What one miss reads. */
    int channels;
    int spread_percent;
    double line_cycles, write_cost;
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
    int registers_per_sm, max_thread_registers, register_granule;
    int shared_per_sm, shared_per_block, shared_per_block_opt_in, shared_reserved, shared_granule;
    int constant_bytes;

    DispatchSpec dispatch;
    SchedulingPolicy policy;
    int issue_width, switch_cycles, reorder_window;
    UnitSpec units[UNIT_COUNT];
    SequenceSpec sequences[SEQUENCE_COUNT];
    bool fp32_helps_int, splits_int64;
    int register_reads;
    int crossing_latency, shuffle_latency, vote_latency;
    struct {
        int condition_latency, taken_latency, divergence_latency, misprediction_latency;
    } branch;
    struct {
        int latency;
        double warp_cycles;
    } barrier;

    int banks, sector_bytes, line_bytes;
    PassSpec shared, constant;
    struct {
        int bytes, miss_cycles;
    } constant_cache;
    struct {
        double shared_cycles, shared_float_cycles, global_cycles, global_float_cycles;
        bool combines;
    } atomic;
    int memory_queue, misses_in_flight, stores_in_flight;
    bool waits_for_stores;
    double request_cycles;
    int tag_banks, merge_cycles;
    struct {
        double read_bytes_per_cycle, write_bytes_per_cycle, packet_cycles;
    } port;                       /* Between an SM and the caches that all SMs share. */
    CacheSpec caches[MAX_CACHES]; /* L1 first. */
    DramSpec dram;
} GpuSpec;

extern const Field gpu_spec_fields[];

/* NULL, or a sentence that names the fields that contradict each other. */
const Message *gpu_spec_problem(Arena *arena, const GpuSpec *spec);
int gpu_spec_cache_count(const GpuSpec *spec);
/* "INT", "FP32" and so on. */
const char *unit_label(Unit unit);
