/* From virtual registers to the machine's: where each is live, which can share, which must spill.
 *
 * Node number i reads its operands at time 2i and writes its results at time 2i + 1, so a result
 * may take the register of an operand that is read for the last time. */
#pragma once

#include "compiler/ir/graph.h"

/* A stretch of time, [start, end), in which a register holds one value that is still needed. */
typedef struct Range {
    int start, end;
    int owner; /* The virtual register. */
} Range;

/* In order of time, and never overlapping. */
typedef ARRAY(Range) Ranges;

typedef struct Allocation {
    int node_count;
    Ranges *lives; /* For each virtual register. */
    int *assigned; /* Likewise: the machine's register. */
    int register_count, spilled_bytes;
} Allocation;

/* liveness.c. Numbers the nodes, too. */
Allocation find_lives(Graph *graph);
/* For each time, how many of the machine's registers are needed. */
int *find_pressure(const Graph *graph, const Allocation *allocation);
/* The index of the first range that ends after `time`. */
int first_range_after(const Ranges *ranges, int time);
/* Merges `range` with any that it overlaps. */
void add_range(Graph *graph, Ranges *ranges, Range range);

/* coalesce.c */
void coalesce_moves(Graph *graph, Allocation *allocation);
bool is_idle_move(const Node *node);

/* allocate.c */
Allocation allocate_registers(Graph *graph);

/* spill.c: gives the bytes of frame that it took. */
int spill_registers(Graph *graph, const bool *is_spilled);

/* emit.c: appends the function to the program. False if its frame is too large. */
bool emit_function(Graph *graph, const Allocation *allocation, Diagnostics *diagnostics);

/* placements.c */
void keep_variables_in_scope(const Graph *graph, Allocation *allocation);
/* `pcs` gives each node's pc, or the next one's where it was not emitted. */
void place_variables(const Graph *graph, const Allocation *allocation, const int *pcs,
                     const int *slot_offsets);
