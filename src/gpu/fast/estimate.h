/* How long blocks would have taken, for a run that was not timed. */
#pragma once

#include "gpu/execute/engine.h"

typedef struct UntimedWork {
    const Launch *launch;
    uint64_t blocks;
    int most_blocks; /* That the GPU would hold at once. */
    int64_t instructions;
    Tally tally;
} UntimedWork;

Cycle untimed_cycles(const Executor *executor, const UntimedWork *work);
