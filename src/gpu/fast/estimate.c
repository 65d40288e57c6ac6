/* Bottleneck analysis, as in a roofline: issuing, accessing, waiting and moving bytes are taken
 * to overlap perfectly, so the slowest of them sets the time. */
#include "gpu/fast/estimate.h"

/* What lies in the GPU's memory bounds what has to come from DRAM: the rest hits a cache. */
static double bandwidth_cycles(const Executor *executor, const UntimedWork *work, double sms)
{
    const GpuSpec *spec = executor->spec;
    double bytes = (double)(work->tally.global_sectors << TALLY_SECTOR_SHIFT), allocated = 0;
    const Memory *memory = executor->memory;
    const RegionList *lists[] = {&memory->fixed, &memory->ordinary, &memory->managed};
    for (int i = 0; i < COUNT_OF(lists); i++)
        array_each (region, &lists[i]->regions)
            allocated += (*region)->allocation.kind == MEMORY_HOST ? 0 : (*region)->live_size;
    double through_caches = bytes / (sms * MAXIMUM(spec->caches[0].bytes_per_cycle, 1));
    return MAXIMUM(through_caches, MINIMUM(bytes, allocated) / spec->dram.bytes_per_cycle);
}

Cycle untimed_cycles(const Executor *executor, const UntimedWork *work)
{
    const GpuSpec *spec = executor->spec;
    const Tally *tally = &work->tally;
    double blocks = MAXIMUM(work->blocks, 1), sms = MINIMUM(blocks, spec->sms);
    double warps = blocks * ceil((double)dim3_volume(work->launch->block) / spec->warp_size);
    double issuing = work->instructions / (MINIMUM(sms * spec->schedulers, warps));
    double accessing = (tally->requests + tally->atomic_lanes) / sms;
    /* A warp is taken to overlap its global accesses four at a time. */
    double one_warp = (work->instructions * (double)spec->units[UNIT_FP32].latency +
                       tally->global_requests * (double)spec->dram.latency / 4) /
                      warps;
    double waiting = one_warp * ceil(blocks / work->most_blocks);
    double slowest =
        fmax(fmax(issuing, accessing), fmax(waiting, bandwidth_cycles(executor, work, sms)));
    return (Cycle)slowest + spec->dram.latency;
}
