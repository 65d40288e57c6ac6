/* Gives each virtual register, in the order in which they come to life, the lowest of the machine's
 * registers that is free for all of its life. Where none is, the values that are used least for the
 * time that they occupy a register are spilled to the frame, and it all starts again. */
#include "compiler/backend/registers.h"

#include <math.h>

/* With this many registers a block of the largest size still fits on an SM. Keeping variables
 * alive for inspection must never be the reason why a launch fails. */
enum { MAX_REGISTERS_FOR_INSPECTION = 56 };
/* A guess at how often a loop goes round, and the depth beyond which we stop guessing. */
enum { LOOP_WEIGHT = 8, MAX_WEIGHED_DEPTH = 6 };

typedef struct Allocator {
    Graph *graph;
    Allocation *allocation;
    ARRAY(Ranges) occupied; /* For each of the machine's registers. */
    double *weights;        /* What spilling would cost for what it gains. */
    bool *is_spilled;
    int spill_count;
} Allocator;

static int width_of(const Allocator *allocator, int owner)
{
    return value_registers(allocator->graph->registers.items[owner].type);
}

/* The weight of the heaviest value in the way, or a negative one if `place` is free. */
static double obstacle(const Allocator *allocator, int owner, int place, bool wants_heaviest)
{
    double heaviest = -1;
    int end = MINIMUM(place + width_of(allocator, owner), allocator->occupied.count);
    for (; place < end; place++) {
        const Ranges *taken = &allocator->occupied.items[place];
        array_each (range, &allocator->allocation->lives[owner]) {
            for (int i = first_range_after(taken, range->start);
                 i < taken->count && taken->items[i].start < range->end; i++) {
                heaviest = fmax(heaviest, allocator->weights[taken->items[i].owner]);
                if (!wants_heaviest)
                    return heaviest;
            }
        }
    }
    return heaviest;
}

static void occupy(Allocator *allocator, int owner, int place)
{
    Graph *graph = allocator->graph;
    int end = place + width_of(allocator, owner);
    while (allocator->occupied.count < end)
        arena_push(graph->scratch, &allocator->occupied, (Ranges){0});
    allocator->allocation->assigned[owner] = place;
    for (; place < end; place++)
        array_each (range, &allocator->allocation->lives[owner])
            add_range(graph, &allocator->occupied.items[place],
                      (Range){range->start, range->end, owner});
}

static void spill(Allocator *allocator, int owner)
{
    allocator->is_spilled[owner] = true;
    allocator->spill_count++;
    int place = allocator->allocation->assigned[owner];
    for (int i = 0; place != NONE && i < width_of(allocator, owner); i++) {
        Ranges *taken = &allocator->occupied.items[place + i];
        array_each (range, &allocator->allocation->lives[owner]) {
            int index = first_range_after(taken, range->start);
            array_remove(taken, index);
        }
    }
}

static void evict(Allocator *allocator, int owner, int place)
{
    int end = MINIMUM(place + width_of(allocator, owner), allocator->occupied.count);
    for (; place < end; place++) {
        const Ranges *taken = &allocator->occupied.items[place];
        array_each (range, &allocator->allocation->lives[owner])
            for (int i; (i = first_range_after(taken, range->start)) < taken->count &&
                        taken->items[i].start < range->end;)
                spill(allocator, taken->items[i].owner);
    }
}

static void assign(Allocator *allocator, int owner)
{
    int place = 0, last = allocator->graph->register_limit - width_of(allocator, owner);
    while (obstacle(allocator, owner, place, false) >= 0)
        place++;
    if (place > last) {
        double lightest = allocator->weights[owner];
        for (int other = 0; other <= last; other++) {
            double weight = obstacle(allocator, owner, other, true);
            if (weight < lightest) {
                lightest = weight;
                place = other;
            }
        }
        /* One instruction that needs more than the limit, such as a long call, exceeds it. */
        if (place > last && isfinite(lightest)) {
            spill(allocator, owner);
            return;
        }
        evict(allocator, owner, place);
    }
    occupy(allocator, owner, place);
}

static double *weigh(const Graph *graph, const Allocation *allocation, const bool *was_spilled,
                     int spillable_count)
{
    double *weights = arena_array(graph->scratch, double, graph->registers.count);
    each_block (block, graph) {
        int depth = block->loop ? MINIMUM(block->loop->depth, MAX_WEIGHED_DEPTH) : 0;
        double frequency = pow(LOOP_WEIGHT, depth);
        each_node (node, block) {
            if (is_idle_move(node))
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
        array_each (range, &allocation->lives[i])
            length += range->end - range->start;
        weights[i] = i < spillable_count && !was_spilled[i] ? weights[i] / length : INFINITY;
    }
    return weights;
}

static int compare_births(const void *a, const void *b)
{
    const Range *x = a, *y = b;
    return x->start != y->start ? x->start - y->start : x->owner - y->owner;
}

static void assign_all(Allocator *allocator)
{
    const Graph *graph = allocator->graph;
    Allocation *allocation = allocator->allocation;
    allocation->assigned = arena_array(graph->scratch, int, graph->registers.count);
    Range *births = arena_array(graph->scratch, Range, graph->registers.count);
    int count = 0;
    for (int i = 0; i < graph->registers.count; i++) {
        allocation->assigned[i] = NONE;
        if (i < graph->source->argument_count)
            occupy(allocator, i, allocator->occupied.count);
        else if (allocation->lives[i].count)
            births[count++] = (Range){allocation->lives[i].items[0].start, 0, i};
    }
    qsort(births, count, sizeof *births, compare_births);
    for (int i = 0; i < count; i++)
        assign(allocator, births[i].owner);
    allocation->register_count = allocator->occupied.count;
}

static void name_results(const Graph *graph)
{
    each_block (block, graph) {
        each_node (node, block) {
            int result = node->is.results[0];
            Piece piece = result == NONE ? (Piece){0} : graph->registers.items[result].piece;
            node->is.variable = piece.size ? piece.variable : NONE;
        }
    }
}

static bool has_room_for_inspection(const Graph *graph, const Allocation *allocation)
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
static void name_merged_registers(const Graph *graph, const Allocation *allocation)
{
    for (int i = 0; i < graph->registers.count; i++) {
        Piece only = {0};
        array_each (range, &allocation->lives[i]) {
            Piece piece = graph->registers.items[range->owner].piece;
            if (piece.size && only.size &&
                (piece.variable != only.variable || piece.offset != only.offset)) {
                only = (Piece){0};
                break;
            }
            only = piece.size ? piece : only;
        }
        if (allocation->lives[i].count)
            graph->registers.items[i].piece = only;
    }
}

Allocation allocate_registers(Graph *graph)
{
    name_results(graph);
    Allocation allocation = find_lives(graph);
    if (!graph->optimise) {
        keep_variables_in_scope(graph, &allocation);
        if (!has_room_for_inspection(graph, &allocation))
            allocation = find_lives(graph);
    }
    coalesce_moves(graph, &allocation);
    int spillable_count = graph->registers.count, spilled_bytes = 0;
    bool *was_spilled = arena_array(graph->scratch, bool, spillable_count);
    while (true) {
        Allocator allocator = {graph, &allocation, {arena_new(graph->scratch, Ranges), 0, 1}};
        allocator.weights = weigh(graph, &allocation, was_spilled, spillable_count);
        allocator.is_spilled = arena_array(graph->scratch, bool, graph->registers.count);
        assign_all(&allocator);
        allocation.spilled_bytes = spilled_bytes;
        if (!allocator.spill_count)
            return allocation;
        for (int i = 0; i < spillable_count; i++)
            was_spilled[i] |= allocator.is_spilled[i];
        name_merged_registers(graph, &allocation);
        spilled_bytes += spill_registers(graph, allocator.is_spilled);
        allocation = find_lives(graph);
    }
}
