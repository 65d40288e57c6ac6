/* Liveness: when each virtual register holds a value that will still be read.
 *
 * Node number i reads its operands at time 2i and writes its results at time 2i + 1, so a result
 * may take the register of an operand that is read for the last time. */
#pragma once

#include "compiler/ir/graph.h"

/* A stretch of time, [start, end), in which a register holds one value that is still needed. */
typedef struct LiveRange {
    int start, end;
    int owner; /* The virtual register. */
} LiveRange;

/* All the life of a register. The ranges are in order of time, and never overlap. */
typedef ARRAY(LiveRange) LiveInterval;

/* Liveness analysis fills in the first two members, and register allocation the rest. */
typedef struct RegisterAllocation {
    int node_count;
    LiveInterval *intervals; /* For each virtual register. */
    int *assigned;           /* Likewise: the machine's register. */
    int register_count, spilled_bytes;
} RegisterAllocation;

/* Numbers the nodes too, in their `position`. The result lies in scratch memory. */
RegisterAllocation analyse_liveness(FlowGraph *graph);
/* The register pressure: for each time, how many of the machine's registers are needed. */
int *find_pressure(const FlowGraph *graph, const RegisterAllocation *allocation);
/* The index of the first range that ends after `time`. */
int first_range_after(const LiveInterval *ranges, int time);
/* Merges `range` with any that it overlaps. */
void add_range(FlowGraph *graph, LiveInterval *ranges, LiveRange range);
