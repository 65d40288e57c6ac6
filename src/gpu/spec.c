/* The fields of a GPU's description, and the rules that tie them together. The ranges leave room
 * for any design worth trying, and keep the model's own memory and arithmetic bounded. */
#include "gpu/spec.h"

#define KIB 1024.0
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)
#define LONGEST 100000 /* Cycles: far beyond any real latency. */

/* clang-format off */
#define FIELD(kind, name, member, minimum, maximum, meaning) \
    {name, FIELD_##kind, offsetof(GpuSpec, member), minimum, maximum, meaning}
#define PLAIN(kind, member, minimum, maximum, meaning) \
    FIELD(kind, #member, member, minimum, maximum, meaning)

#define UNIT_FIELDS(name, key, label) \
    FIELD(INT, key ".lanes", units[UNIT_##name].lanes, 1, 4096, \
          "lanes a cycle of an SM's " label " units"), \
    FIELD(INT, key ".latency", units[UNIT_##name].latency, 1, LONGEST, \
          "least cycles from a " label " instruction to one that depends on it"),

#define SEQUENCE_FIELDS(name, key) \
    FIELD(INT, key ".instructions", sequences[SEQUENCE_##name].instructions, 1, 1000, \
          "issue slots that it takes"), \
    FIELD(INT, key ".sfu_instructions", sequences[SEQUENCE_##name].sfu_instructions, 1, 1000, \
          "how many of those go to the SFU"), \
    FIELD(INT, key ".latency", sequences[SEQUENCE_##name].latency, 1, LONGEST, \
          "cycles to its result"),

#define PASS_FIELDS(key, member) \
    FIELD(INT, key ".latency", member.latency, 1, LONGEST, "cycles of a load of one pass"), \
    FIELD(INT, key ".pass_latency", member.pass_latency, 1, 1000, "cycles a further pass adds"), \
    FIELD(INT, key ".pass_cycles", member.pass_cycles, 1, 1000, "cycles a pass occupies it")

#define CACHE_FIELD(kind, key, level, member, maximum, meaning) \
    FIELD(kind, key "." #member, caches[level].member, 0, maximum, meaning)
#define CACHE_FIELDS(key, level) \
    CACHE_FIELD(BYTES, key, level, bytes, 512 * MIB, "capacity; 0 for no such level"), \
    CACHE_FIELD(INT, key, level, ways, 64, "least lines in a set"), \
    CACHE_FIELD(INT, key, level, latency, LONGEST, "cycles of a load that hits here"), \
    CACHE_FIELD(NUMBER, key, level, bytes_per_cycle, 1e6, "throughput of each copy"), \
    FIELD(BOOL, key ".private", caches[level].is_private, 0, 1, "each SM has its own"), \
    CACHE_FIELD(BOOL, key, level, writes_through, 1, "stores go on to the next level"), \
    CACHE_FIELD(BOOL, key, level, holds_shared, 1, "shared memory is carved out of it"), \
    CACHE_FIELD(INT, key, level, slices, 256, "parts that each serve their own addresses"), \
    CACHE_FIELD(INT, key, level, slice_bytes, MIB, "neighbouring bytes that share a slice"), \
    CACHE_FIELD(INT, key, level, duplicate_percent, 90, "capacity lost to second copies"), \
    CACHE_FIELD(NUMBER, key, level, line_cycles, 1000, "least cycles a line occupies a slice"), \
    CACHE_FIELD(NUMBER, key, level, fill_cycles, 1000, "more for each sector that it must fetch"), \
    CACHE_FIELD(NUMBER, key, level, write_cycles, 1000, "more for each stored sector"), \
    CACHE_FIELD(NUMBER, key, level, partial_write_cycles, 1000, "more if it is only partly stored")

static const char *const policies[] = {"round-robin", "greedy-then-oldest", "greedy-then-next", NULL};

const Field gpu_spec_fields[] = {
    PLAIN(STRING, name, 0, 0, "the short name"),
    PLAIN(STRING, product, 0, 0, "what cudaGetDeviceProperties calls it"),
    PLAIN(STRING, note, 0, 0, "shown beside the name"),
    PLAIN(INT, major, 1, 99, "compute capability, before the dot"),
    PLAIN(INT, minor, 0, 9, "compute capability, after the dot"),
    PLAIN(NUMBER, clock_mhz, 1, 100000, "cycles in a microsecond"),
    PLAIN(INT, sms, 1, MAX_SMS, "streaming multiprocessors"),
    PLAIN(INT, schedulers, 1, MAX_SCHEDULERS, "warp schedulers in an SM"),
    PLAIN(INT, warp_size, 1, MAX_LANES, "lanes in a warp"),
    PLAIN(BOOL, independent_lanes, 0, 1, "lanes that wait for each other make progress"),

    PLAIN(INT, max_threads_per_block, 1, 1024, "threads in the largest block"),
    PLAIN(INT, max_warps_per_sm, 1, 1024, "warps that an SM can hold"),
    PLAIN(INT, max_blocks_per_sm, 1, 64, "blocks that an SM can hold"),
    PLAIN(INT, registers_per_sm, 64, MIB, "32-bit registers in an SM"),
    PLAIN(INT, max_thread_registers, 16, 256, "registers that a thread may use"),
    PLAIN(INT, register_granule, 1, 4096, "a warp gets registers in multiples of this"),
    PLAIN(INT, shared_per_sm, 0, MIB, "bytes of shared memory in an SM"),
    PLAIN(INT, shared_per_block, 0, MIB, "bytes of it that a block may use"),
    PLAIN(INT, shared_per_block_opt_in, 0, MIB, "the same, after cudaFuncSetAttribute"),
    PLAIN(INT, shared_reserved, 0, 64 * KIB, "bytes of it that each block takes besides"),
    PLAIN(INT, shared_granule, 1, 4096, "a block gets it in multiples of this"),
    PLAIN(INT, constant_bytes, 0, MIB, "bytes of constant memory"),

    PLAIN(NUMBER, dispatch.blocks_per_cycle, 0.001, MAX_SMS, "blocks handed out in a cycle"),
    PLAIN(INT, dispatch.sm_interval, 0, LONGEST, "least cycles between blocks for one SM"),
    PLAIN(INT, dispatch.latency, 0, LONGEST, "cycles from there to a block's first instruction"),
    PLAIN(INT, dispatch.warm_up, 0, LONGEST, "cycles to fetch a launch's arguments and first code"),
    PLAIN(NUMBER, dispatch.warp_interval, 0, 1000, "cycles between the starts of a block's warps"),
    PLAIN(NUMBER, dispatch.fetch_cycles, 0, 1000, "cycles to fetch an instruction new to the SM"),

    {"policy", FIELD_CHOICE, offsetof(GpuSpec, policy), 0, 0, "which ready warp issues", policies},
    PLAIN(INT, issue_width, 1, 8, "instructions that a scheduler issues in a cycle"),
    PLAIN(INT, switch_cycles, 0, LONGEST, "cycles lost in leaving an unfinished warp for another"),
    PLAIN(INT, reorder_window, 0, 1024, "instructions in flight out of order; 0 for in order"),
    UNITS(UNIT_FIELDS)
    SEQUENCES(SEQUENCE_FIELDS)
    PLAIN(BOOL, fp32_helps_int, 0, 1, "integer multiplies, adds and moves use the FP32 units"),
    PLAIN(BOOL, splits_int64, 0, 1, "64-bit integer arithmetic takes several issue slots"),
    PLAIN(INT, register_reads, 0, 8, "operands that a scheduler reads in a cycle; 0 for no limit"),
    PLAIN(INT, crossing_latency, 0, 1000, "cycles more for a result that changes units"),
    PLAIN(INT, shuffle_latency, 1, LONGEST, "cycles of a shuffle"),
    PLAIN(INT, vote_latency, 1, LONGEST, "cycles of a vote"),
    PLAIN(INT, branch.condition_latency, 0, LONGEST, "cycles more for a condition to reach a branch"),
    PLAIN(INT, branch.taken_latency, 0, LONGEST, "cycles more for a branch that jumps"),
    PLAIN(INT, branch.divergence_latency, 0, LONGEST, "cycles more for a change of active lanes"),
    PLAIN(INT, branch.misprediction_latency, 0, LONGEST,
          "cycles lost to a wrong guess; 0 for no prediction"),
    PLAIN(INT, barrier.latency, 1, LONGEST, "cycles from the last arrival to the release"),
    PLAIN(NUMBER, barrier.warp_cycles, 0, 1000, "cycles to count in one warp"),

    PLAIN(INT, banks, 4, MAX_BANKS, "banks of shared memory, each 4 bytes wide"),
    PLAIN(INT, sector_bytes, 32, 64, "the least that a cache fetches"),
    PLAIN(INT, line_bytes, 32, 512, "the sectors that share a tag"),
    PASS_FIELDS("shared", shared),
    PASS_FIELDS("constant", constant),
    PLAIN(INT, constant_cache.bytes, 0, MIB, "capacity in an SM; 0 if it holds everything"),
    PLAIN(INT, constant_cache.miss_cycles, 0, 1000, "cycles that a miss occupies it"),
    PLAIN(NUMBER, atomic.shared_cycles, 1, 1000, "cycles of an atomic's pass in shared memory"),
    PLAIN(NUMBER, atomic.shared_float_cycles, 1, 1000, "the same for floats"),
    PLAIN(NUMBER, atomic.global_cycles, 0, 1000, "cycles of an atomic's turn at a global sector"),
    PLAIN(NUMBER, atomic.global_float_cycles, 0, 1000, "the same for floats at one address"),
    PLAIN(BOOL, atomic.combines, 0, 1, "a warp first combines integers that are bound for one place"),
    PLAIN(INT, memory_queue, 1, 64, "accesses of a scheduler that can wait for their turn"),
    PLAIN(NUMBER, request_cycles, 0, 1000, "least cycles between an SM's global accesses"),
    PLAIN(INT, tag_banks, 0, MAX_LANES, "banks that look up a request's lines in L1; 0 for no limit"),
    PLAIN(INT, merge_cycles, 0, LONGEST, "longest that L1 holds a partial local store; 0 for ever"),
    PLAIN(INT, stores_in_flight, 1, 4096, "sectors that an SM can have on their way out"),
    PLAIN(BOOL, waits_for_stores, 0, 1, "an SM counts as busy until its stores are done"),
    PLAIN(INT, misses_in_flight, 0, 1024, "lines that an SM can be fetching; 0 for no limit"),
    PLAIN(NUMBER, port.read_bytes_per_cycle, 0, 1e6, "into an SM from shared caches; 0: no limit"),
    PLAIN(NUMBER, port.write_bytes_per_cycle, 0, 1e6, "out of an SM; 0 for no limit"),
    PLAIN(NUMBER, port.packet_cycles, 0, 1000, "cycles to send a line's address out of an SM"),
    CACHE_FIELDS("l1", 0),
    CACHE_FIELDS("l2", 1),
    CACHE_FIELDS("l3", 2),
    PLAIN(BYTES, dram.bytes, 64 * KIB, 1024 * GIB, "capacity"),
    PLAIN(INT, dram.latency, 1, LONGEST, "mean cycles of a load that misses every cache"),
    PLAIN(NUMBER, dram.bytes_per_cycle, 0.01, 1e6, "throughput that can be sustained"),
    PLAIN(INT, dram.read_bytes, 32, 512, "what one miss reads"),
    PLAIN(INT, dram.channels, 0, 256, "parts that each serve their own addresses"),
    PLAIN(INT, dram.spread_percent, 0, 99, "how far the time beyond the caches varies by line"),
    PLAIN(NUMBER, dram.line_cycles, 0, 1000, "least cycles that a line occupies a channel"),
    PLAIN(NUMBER, dram.write_cost, 1, 100, "time of a write, as a multiple of a read's"),
    {NULL},
};
/* clang-format on */

static const Message *cache_problem(Arena *arena, const GpuSpec *spec, int level)
{
    const CacheSpec *cache = &spec->caches[level];
    if (level > 0 && !cache[-1].bytes)
        return arena_message(arena, "l%d.bytes must be 0, since the level before it is missing",
                             level + 1);
    if (cache->ways < 1 || cache->bytes < (uint64_t)cache->ways * spec->line_bytes)
        return arena_message(
            arena, "l%d.ways must be between 1 and the number of lines that it holds", level + 1);
    if (!is_power_of_two(cache->slice_bytes))
        return arena_message(arena, "l%d.slice_bytes must be 0 or a power of two", level + 1);
    if (cache->bytes_per_cycle < 0.01)
        return arena_message(arena, "l%d.bytes_per_cycle must be at least 0.01", level + 1);
    if (cache->latency < (level > 0 ? cache[-1].latency : 1))
        return arena_message(
            arena, "l%d.latency must be at least 1, and no less than the level before", level + 1);
    if (cache->latency > spec->dram.latency)
        return arena_message(arena, "l%d.latency must not exceed dram.latency", level + 1);
    if (cache->is_private && level > 0 && !cache[-1].is_private)
        return arena_message(
            arena, "l%d.private must be false, since the level before it is shared", level + 1);
    if (cache->is_private && cache->bytes > 16 * MIB)
        return arena_message(arena, "l%d.bytes must be at most 16 MiB for a private cache",
                             level + 1);
    if (cache->holds_shared && (!cache->is_private || cache->bytes < (uint64_t)spec->shared_per_sm))
        return arena_message(
            arena, "l%d.holds_shared needs a private cache of at least shared_per_sm", level + 1);
    return NULL;
}

static const Message *size_problem(Arena *arena, const GpuSpec *spec)
{
    if (!is_power_of_two(spec->warp_size))
        return arena_message(arena, "warp_size must be a power of two");
    if (!is_power_of_two(spec->banks))
        return arena_message(arena, "banks must be a power of two");
    if (!is_power_of_two(spec->sector_bytes))
        return arena_message(arena, "sector_bytes must be 32 or 64");
    if (!is_power_of_two(spec->line_bytes) || spec->line_bytes < spec->sector_bytes ||
        spec->line_bytes > MAX_LINE_SECTORS * spec->sector_bytes)
        return arena_message(arena, "line_bytes must be 1, 2, 4 or 8 times sector_bytes");
    if (!is_power_of_two(spec->dram.read_bytes) || spec->dram.read_bytes < spec->sector_bytes ||
        spec->dram.read_bytes > spec->line_bytes)
        return arena_message(
            arena, "dram.read_bytes must be a power of two from sector_bytes to line_bytes");
    if (spec->shared_per_block > spec->shared_per_block_opt_in)
        return arena_message(arena, "shared_per_block must not exceed shared_per_block_opt_in");
    return NULL;
}

const Message *gpu_spec_problem(Arena *arena, const GpuSpec *spec)
{
    const Message *problem = size_problem(arena, spec);
    for (int level = 0; level < MAX_CACHES && !problem; level++)
        if (spec->caches[level].bytes)
            problem = cache_problem(arena, spec, level);
    return problem;
}

int gpu_spec_cache_count(const GpuSpec *spec)
{
    int count = 0;
    while (count < MAX_CACHES && spec->caches[count].bytes)
        count++;
    return count;
}

const char *unit_label(Unit unit)
{
#define X(name, key, label) label,
    static const char *const labels[] = { UNITS(X) };
#undef X
    return labels[unit];
}
