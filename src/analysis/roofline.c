/* Both roofs follow from the machine's description. Only the FP32 units are counted. */
#include "analysis/roofline.h"

#include "analysis/metrics.h"

#include <math.h>

/* A lane can finish one fused multiply-add in each cycle, which counts as two operations. */
enum { FLOPS_PER_LANE = 2 };

double peak_flops_per_cycle(const GpuSpec *spec)
{
    return (double)FLOPS_PER_LANE * spec->units[UNIT_FP32].lanes * spec->sms;
}

Roofline roofline_of(const GpuSpec *spec)
{
    double gigahertz = spec->clock_mhz / 1e3;
    return (Roofline){.gflops = gigahertz * peak_flops_per_cycle(spec),
                      .gb_per_s = gigahertz * spec->dram.bytes_per_cycle};
}

double roofline_ridge(Roofline roofline)
{
    assert(roofline.gb_per_s > 0);
    return roofline.gflops / roofline.gb_per_s;
}

double roofline_ceiling(Roofline roofline, double intensity)
{
    return MINIMUM(roofline.gflops, roofline.gb_per_s * intensity);
}

RooflinePoint roofline_point(const Counters *counters, double microseconds)
{
    return (RooflinePoint){.intensity = dram_bytes(counters) > 0 ? counters_flops_per_byte(counters)
                                                                 : INFINITY,
                           .gflops = share_of((double)counters->flops, microseconds) / 1e3};
}
