/* The rules of NVIDIA's occupancy calculator. Resources are handed out in whole granules, and each
 * scheduler has its own part of the register file, so a warp's registers cannot straddle two. */
#include "gpu/occupancy.h"

#include <limits.h>

static int blocks_by_registers(const GpuSpec *spec, int registers, int warp_registers, int warps)
{
    if (registers > spec->max_thread_registers)
        return 0;
    if (warp_registers == 0)
        return INT_MAX;
    int warps_per_scheduler = spec->registers_per_sm / spec->schedulers / warp_registers;
    return warps_per_scheduler * spec->schedulers / warps;
}

static int blocks_by_shared(const GpuSpec *spec, int asked, int taken)
{
    if (asked > spec->shared_per_block_opt_in)
        return 0;
    return taken ? spec->shared_per_sm / taken : INT_MAX;
}

Occupancy occupancy_of(const GpuSpec *spec, int threads, int registers, int shared_bytes)
{
    /* Far beyond what fits any machine, and small enough to compute with. */
    threads = CLAMP(threads, 1, 1 << 14);
    registers = CLAMP(registers, 0, 1 << 12);
    shared_bytes = CLAMP(shared_bytes, 0, 1 << 30);
    int warps = DIVIDE_UP(threads, spec->warp_size);
    int warp_registers = ROUND_UP(registers * spec->warp_size, spec->register_granule);
    Occupancy occupancy = {
        .block_warps = warps,
        .block_registers = warps * warp_registers,
        .block_shared = ROUND_UP(shared_bytes + spec->shared_reserved, spec->shared_granule),
    };
    int *allowed = occupancy.blocks_allowed;
    allowed[LIMIT_THREADS] =
        threads > spec->max_threads_per_block ? 0 : spec->max_warps_per_sm / warps;
    allowed[LIMIT_BLOCKS] = spec->max_blocks_per_sm;
    allowed[LIMIT_REGISTERS] = blocks_by_registers(spec, registers, warp_registers, warps);
    allowed[LIMIT_SHARED] = blocks_by_shared(spec, shared_bytes, occupancy.block_shared);
    for (OccupancyLimit limit = 0; limit < LIMIT_COUNT; limit++)
        if (allowed[limit] < allowed[occupancy.limited_by])
            occupancy.limited_by = limit;
    occupancy.blocks_per_sm = allowed[occupancy.limited_by];
    occupancy.warps_per_sm = occupancy.blocks_per_sm * warps;
    return occupancy;
}

const char *occupancy_limit_name(OccupancyLimit limit)
{
    static const char *const names[LIMIT_COUNT] = {"threads", "blocks", "registers", "shared"};
    return names[limit];
}
