/* Warp-level collectives: shuffles, votes and __syncwarp. */
#pragma once

#include "gpu/execute/step.h"

/* Lanes that take part in one shuffle, vote or __syncwarp. The arrays hold only for `lanes`. */
typedef struct Collective {
    Opcode op;
    LaneMask lanes;
    LaneMask missing; /* Alive and named, but they never came. */
    const Path *paths[MAX_LANES];
    LaneMask masks[MAX_LANES];
    uint64_t values[MAX_LANES];
    int sources[MAX_LANES]; /* Of a shuffle. */
} Collective;

/* Does a shuffle for which a whole warp of 32 has come together; else returns false. */
bool shuffle_at_once(WarpStep *step, const Op *op, LaneMask lanes);
/* Completes the shuffles and votes whose lanes have all come, or with `force` the first in any
 * case. Returns whether it completed any. */
bool complete_collectives(Executor *executor, Warp *warp, bool force);
