/* Sampled simulation: finds a launch's time while the fast driver runs it.
 *
 * The sampler only watches, so the launch computes what it would without it. It adds up what every
 * block does, and records a few. At the end extrapolate.c has those timed, and scales the result.
 */
#pragma once

#include "gpu/sample/extrapolate.h"
#include "gpu/timing/gpu.h"

/* What the samplers of one GPU share: the copy that replays, and the effort that they may spend. */
typedef struct Estimator Estimator;
typedef struct Sampler Sampler;

/* These live in the heap of the GPU's executor. */
Estimator *estimator_new(Gpu *gpu);
/* For so many blocks of the launch, which a fast run must show to its meter. */
Sampler *sampler_new(Estimator *estimator, const Launch *launch, uint64_t block_count);
struct Meter *sampler_meter(Sampler *sampler);
/* After its last block has ended, with `instructions` in all. Frees the sampler. */
LaunchEstimate sampler_finish(Sampler *sampler, int64_t instructions);
