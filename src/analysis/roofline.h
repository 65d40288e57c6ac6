/* The roofline model (Williams, Waterman and Patterson, Communications of the ACM, 2009). A kernel
 * can do no more arithmetic than the units allow, and no more than DRAM can feed. Which limit holds
 * depends on its arithmetic intensity: the FLOPs that it does for each byte of DRAM traffic. */
#pragma once

#include "gpu/counters.h"

typedef struct Roofline {
    double gflops;   /* The flat roof: the peak of the FP32 units, in GFLOP/s. */
    double gb_per_s; /* The slope: DRAM's bandwidth. */
} Roofline;

/* Where a launch stands under the roof. */
typedef struct RooflinePoint {
    double intensity; /* Infinite for a launch that needed nothing from DRAM. */
    double gflops;
} RooflinePoint;

/* Of the whole GPU. */
double peak_flops_per_cycle(const GpuSpec *spec);
Roofline roofline_of(const GpuSpec *spec);
/* The ridge point: the intensity at which the slope meets the flat roof. */
double roofline_ridge(Roofline roofline);
/* The most GFLOP/s that can be reached at this intensity. */
double roofline_ceiling(Roofline roofline, double intensity);
RooflinePoint roofline_point(const Counters *counters, double microseconds);
