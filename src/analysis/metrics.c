/* Sums and ratios of counters. A ratio is 0 where nothing has happened, so that no caller needs a
 * case for an empty launch. */
#include "analysis/metrics.h"

double share_of(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

int64_t global_sectors(const Counters *counters)
{
    return counters->global_load_sectors + counters->global_store_sectors;
}

int64_t ideal_global_sectors(const Counters *counters)
{
    return counters->global_load_ideal_sectors + counters->global_store_ideal_sectors;
}

int64_t local_sectors(const Counters *counters)
{
    return counters->local_load_sectors + counters->local_store_sectors;
}

int64_t dram_bytes(const Counters *counters)
{
    return counters->dram_read_bytes + counters->dram_write_bytes;
}

int64_t shared_requests(const Counters *counters)
{
    return counters->shared_load_requests + counters->shared_store_requests;
}

int64_t shared_wavefronts(const Counters *counters)
{
    return counters->shared_load_wavefronts + counters->shared_store_wavefronts;
}

int64_t ideal_shared_wavefronts(const Counters *counters)
{
    return shared_wavefronts(counters) - counters->shared_bank_conflicts;
}

int64_t all_global_sectors(const Counters *counters)
{
    return global_sectors(counters) + counters->global_atomic_sectors;
}

int64_t all_ideal_global_sectors(const Counters *counters)
{
    return ideal_global_sectors(counters) + counters->global_atomic_ideal_sectors;
}

int64_t all_shared_wavefronts(const Counters *counters)
{
    return shared_wavefronts(counters) + counters->shared_atomic_wavefronts;
}

int64_t all_ideal_shared_wavefronts(const Counters *counters)
{
    return ideal_shared_wavefronts(counters) + counters->shared_atomic_ideal_wavefronts;
}

int64_t divergent_branches(const Counters *counters)
{
    return counters->divergent_branches;
}

int64_t memory_stalls(const Counters *counters)
{
    return counters->stalls[STALL_MEMORY] + counters->stalls[STALL_MEMORY_BUSY];
}

int64_t shared_stalls(const Counters *counters)
{
    return counters->stalls[STALL_SHARED] + counters->stalls[STALL_SHARED_BUSY];
}

int64_t barrier_stalls(const Counters *counters)
{
    return counters->stalls[STALL_BARRIER];
}

double active_lanes(const Counters *counters)
{
    return share_of((double)counters->lane_instructions, (double)counters->instructions);
}

double sampling_factor(const Run *run)
{
    return share_of((double)dim3_volume(run->launch.grid), (double)run->timed_blocks);
}

double theoretical_occupancy(const GpuSpec *spec, const Occupancy *occupancy)
{
    return share_of(occupancy->warps_per_sm, spec->max_warps_per_sm);
}

/* SMs that got no block are left out: a small grid is another fault than low occupancy. */
double achieved_occupancy(const GpuSpec *spec, const Run *run)
{
    return share_of((double)run->warp_cycles * sampling_factor(run),
                    (double)run->cycles * run->sms_used * spec->max_warps_per_sm);
}

double waves_of(const GpuSpec *spec, const Run *run)
{
    return share_of((double)dim3_volume(run->launch.grid),
                    run->occupancy.blocks_per_sm * spec->sms);
}
