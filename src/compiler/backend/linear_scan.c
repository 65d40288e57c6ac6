/* Register allocation by linear scan, after Poletto and Sarkar (1999). Live intervals are taken in
 * the order of their starts, and each gets the lowest of the machine's registers that is free for
 * all of it:
 *
 *     a = ...; b = a + 1; c = b * b   =>   r0 = ...; r0 = r0 + 1; r0 = r0 * r0
 *
 * It differs from the paper in three ways. An interval has holes, in which another may use its
 * register. Where no register is free, what is spilled is what is used least for its length, and
 * not what ends last. And since spill code needs registers too, the scan then starts again. */
#include "compiler/backend/backend.h"
#include "compiler/backend/coalescing.h"
#include "compiler/backend/liveness.h"
#include "compiler/backend/spilling.h"
#include "compiler/backend/variable_locations.h"
#include "compiler/ir/operands.h"

#include <math.h>

/* With this many registers a block of the largest size still fits on an SM. Keeping variables
 * alive for inspection must never be the reason why a launch fails. */
enum { MAX_REGISTERS_FOR_INSPECTION = 56 };
/* A guess at how often a loop goes round, and the depth beyond which we stop guessing. */
enum { LOOP_WEIGHT = 8, MAX_WEIGHED_DEPTH = 6 };

typedef struct LinearScan {
    FlowGraph *graph;
    RegisterAllocation *allocation;
    ARRAY(LiveInterval) occupied; /* For each of the machine's registers. */
    double *weights; /* For each virtual register: what spilling it costs for what it gains. */
    bool *is_spilled;
    int spill_count;
} LinearScan;

/* A 64-bit value takes two neighbouring registers. */
static int width_of(const LinearScan *scan, int owner)
{
    return value_registers(scan->graph->registers.items[owner].type);
}

/* The weight of the heaviest value in the way, or a negative one if `place` is free. */
static double obstacle(const LinearScan *scan, int owner, int place, bool wants_heaviest)
{
    double heaviest = -1;
    int end = MINIMUM(place + width_of(scan, owner), scan->occupied.count);
    for (; place < end; place++) {
        const LiveInterval *taken = &scan->occupied.items[place];
        array_each (range, &scan->allocation->intervals[owner]) {
            for (int i = first_range_after(taken, range->start);
                 i < taken->count && taken->items[i].start < range->end; i++) {
                heaviest = fmax(heaviest, scan->weights[taken->items[i].owner]);
                if (!wants_heaviest)
                    return heaviest;
            }
        }
    }
    return heaviest;
}

static void occupy(LinearScan *scan, int owner, int place)
{
    FlowGraph *graph = scan->graph;
    int end = place + width_of(scan, owner);
    while (scan->occupied.count < end)
        arena_push(graph->scratch, &scan->occupied, (LiveInterval){0});
    scan->allocation->assigned[owner] = place;
    for (; place < end; place++)
        array_each (range, &scan->allocation->intervals[owner])
            add_range(graph, &scan->occupied.items[place],
                      (LiveRange){.start = range->start, .end = range->end, .owner = owner});
}

/* Gives back any register that `owner` had. Its spill code is written after the scan. */
static void spill(LinearScan *scan, int owner)
{
    scan->is_spilled[owner] = true;
    scan->spill_count++;
    int place = scan->allocation->assigned[owner];
    for (int i = 0; place != NONE && i < width_of(scan, owner); i++) {
        LiveInterval *taken = &scan->occupied.items[place + i];
        array_each (range, &scan->allocation->intervals[owner]) {
            int index = first_range_after(taken, range->start);
            array_remove(taken, index);
        }
    }
}

/* Spills all that is in the way of `owner` at `place`. */
static void evict(LinearScan *scan, int owner, int place)
{
    int end = MINIMUM(place + width_of(scan, owner), scan->occupied.count);
    for (; place < end; place++) {
        const LiveInterval *taken = &scan->occupied.items[place];
        array_each (range, &scan->allocation->intervals[owner])
            for (int i; (i = first_range_after(taken, range->start)) < taken->count &&
                        taken->items[i].start < range->end;)
                spill(scan, taken->items[i].owner);
    }
}

static void assign(LinearScan *scan, int owner)
{
    int place = 0, last = scan->graph->register_limit - width_of(scan, owner);
    while (obstacle(scan, owner, place, false) >= 0)
        place++;
    if (place > last) {
        /* Either this value goes to memory, or those at the place where that costs least. */
        double lightest = scan->weights[owner];
        for (int other = 0; other <= last; other++) {
            double weight = obstacle(scan, owner, other, true);
            if (weight < lightest) {
                lightest = weight;
                place = other;
            }
        }
        /* One instruction that needs more than the limit, such as a long call, exceeds it. */
        if (place > last && isfinite(lightest)) {
            spill(scan, owner);
            return;
        }
        evict(scan, owner, place);
    }
    occupy(scan, owner, place);
}

static double *find_spill_weights(const FlowGraph *graph, const RegisterAllocation *allocation,
                                  const bool *was_spilled, int spillable_count)
{
    double *weights = arena_array(graph->scratch, double, graph->registers.count);
    each_block (block, graph) {
        int depth = block->loop ? MINIMUM(block->loop->depth, MAX_WEIGHED_DEPTH) : 0;
        double frequency = pow(LOOP_WEIGHT, depth);
        each_node (node, block) {
            if (is_identity_move(node))
                continue;
            each_operand (operand, node)
                if (is_register(*operand))
                    weights[operand->index] += frequency;
            each_result (result, node)
                weights[*result] += frequency;
        }
    }
    for (int i = 0; i < graph->registers.count; i++) {
        int length = 1;
        array_each (range, &allocation->intervals[i])
            length += range->end - range->start;
        /* Spilling the registers of spill code would gain nothing, and might never end. */
        weights[i] = i < spillable_count && !was_spilled[i] ? weights[i] / length : INFINITY;
    }
    return weights;
}

static int compare_starts(const void *a, const void *b)
{
    const LiveRange *x = a, *y = b;
    return x->start != y->start ? x->start - y->start : x->owner - y->owner;
}

static void assign_all(LinearScan *scan)
{
    const FlowGraph *graph = scan->graph;
    RegisterAllocation *allocation = scan->allocation;
    allocation->assigned = arena_array(graph->scratch, int, graph->registers.count);
    LiveRange *starts = arena_array(graph->scratch, LiveRange, graph->registers.count);
    int count = 0;
    for (int i = 0; i < graph->registers.count; i++) {
        allocation->assigned[i] = NONE;
        /* Arguments arrive packed in the first registers. */
        if (i < graph->source->argument_count)
            occupy(scan, i, scan->occupied.count);
        else if (allocation->intervals[i].count)
            starts[count++] =
                (LiveRange){.start = allocation->intervals[i].items[0].start, .end = 0, .owner = i};
    }
    qsort(starts, count, sizeof *starts, compare_starts);
    for (int i = 0; i < count; i++)
        assign(scan, starts[i].owner);
    allocation->register_count = scan->occupied.count;
}

/* Notes which variable each instruction assigns, before coalescing mixes them up. */
static void name_results(const FlowGraph *graph)
{
    each_block (block, graph) {
        each_node (node, block) {
            int result = node->instruction.results[0];
            VariablePiece piece =
                result == NONE ? (VariablePiece){0} : graph->registers.items[result].piece;
            node->instruction.variable = piece.size ? piece.variable : NONE;
        }
    }
}

static bool has_room_for_inspection(const FlowGraph *graph, const RegisterAllocation *allocation)
{
    const int *pressure = find_pressure(graph, allocation);
    /* A few are lost to gaps that no pair of registers fits in. */
    int room = MINIMUM(graph->register_limit - 4, MAX_REGISTERS_FOR_INSPECTION);
    for (int time = 0; graph->is_device && time < 2 * allocation->node_count; time++)
        if (pressure[time] > room)
            return false;
    return true;
}

/* Once merged, a register can name a variable only if it never holds another. */
static void name_merged_registers(const FlowGraph *graph, const RegisterAllocation *allocation)
{
    for (int i = 0; i < graph->registers.count; i++) {
        VariablePiece only = {0};
        array_each (range, &allocation->intervals[i]) {
            VariablePiece piece = graph->registers.items[range->owner].piece;
            if (piece.size && only.size &&
                (piece.variable != only.variable || piece.offset != only.offset)) {
                only = (VariablePiece){0};
                break;
            }
            only = piece.size ? piece : only;
        }
        if (allocation->intervals[i].count)
            graph->registers.items[i].piece = only;
    }
}

RegisterAllocation allocate_registers(FlowGraph *graph)
{
    assert(!graph->is_ssa);
    name_results(graph);
    RegisterAllocation allocation = analyse_liveness(graph);
    /* A debug build keeps variables readable for their whole scope, if there is room. */
    if (!graph->optimise) {
        keep_variables_in_scope(graph, &allocation);
        if (!has_room_for_inspection(graph, &allocation))
            allocation = analyse_liveness(graph);
    }
    coalesce_moves(graph, &allocation);
    int spillable_count = graph->registers.count, spilled_bytes = 0;
    bool *was_spilled = arena_array(graph->scratch, bool, spillable_count);
    while (true) {
        LinearScan scan = {
            .graph = graph,
            .allocation = &allocation,
            .occupied = {.items = arena_new(graph->scratch, LiveInterval), .capacity = 1}};
        scan.weights = find_spill_weights(graph, &allocation, was_spilled, spillable_count);
        scan.is_spilled = arena_array(graph->scratch, bool, graph->registers.count);
        assign_all(&scan);
        allocation.spilled_bytes = spilled_bytes;
        if (!scan.spill_count)
            return allocation;
        for (int i = 0; i < spillable_count; i++)
            was_spilled[i] |= scan.is_spilled[i];
        name_merged_registers(graph, &allocation);
        spilled_bytes += spill_registers(graph, scan.is_spilled);
        allocation = analyse_liveness(graph);
    }
}
