/* A loop's trip count: how often its body runs. Both ways give 0 where it is not known. */
#pragma once

#include "compiler/passes/analysis/induction.h"

int64_t computed_trip_count(const FlowGraph *graph, const LoopCounter *counter);
/* Runs the loop's test up to `most` times, for counters that double or halve. */
int simulated_trip_count(const FlowGraph *graph, const Loop *loop, int most);
