/* Liveness analysis. A register is live from each write to the last read that can follow it.
 *
 * Textbooks first teach this as data-flow equations over sets of registers. This is the other
 * method, path exploration: for one register at a time, walk back from every read until a write is
 * met. The work is proportional to the size of the answer, however many registers and blocks there
 * are. */
#include "compiler/backend/liveness.h"

#include "compiler/ir/operands.h"

/* One read or write of a register. */
typedef struct Occurrence {
    int time;
    BasicBlock *block;
} Occurrence;

typedef ARRAY(Occurrence) Occurrences;

/* What is known of the register in hand, for one block. */
typedef struct BlockState {
    int owner; /* One more than the register that this is about. */
    bool is_written, is_live_in, is_live_out;
} BlockState;

typedef struct LivenessTracer {
    FlowGraph *graph;
    int owner;
    BlockState *states;
    ARRAY(int) visited;
    ARRAY(BasicBlock *) pending;
} LivenessTracer;

static bool is_write(Occurrence occurrence)
{
    return occurrence.time % 2;
}

/* Each register's list is in order of time. */
static Occurrences *find_occurrences(FlowGraph *graph, int *node_count)
{
    Occurrences *occurrences = arena_array(graph->scratch, Occurrences, graph->registers.count);
    int position = 0;
    each_block (block, graph) {
        each_node (node, block) {
            node->position = position++;
            Occurrence read = {.time = 2 * node->position, .block = block};
            Occurrence write = {.time = read.time + 1, .block = block};
            each_operand (operand, node)
                if (is_register(*operand))
                    arena_push(graph->scratch, &occurrences[operand->index], read);
            each_result (result, node) {
                /* Where its guard fails, the old value passes through, which is as good as a read.
                 */
                if (node->keeps_old_value)
                    arena_push(graph->scratch, &occurrences[*result], read);
                arena_push(graph->scratch, &occurrences[*result], write);
            }
        }
    }
    *node_count = position;
    return occurrences;
}

/* A state that is about another register counts as empty, so nothing is cleared between registers.
 */
static BlockState *state_of(LivenessTracer *tracer, const BasicBlock *block)
{
    BlockState *state = &tracer->states[block->index];
    if (state->owner != tracer->owner + 1) {
        *state = (BlockState){.owner = tracer->owner + 1};
        arena_push(tracer->graph->scratch, &tracer->visited, block->index);
    }
    return state;
}

/* A write earlier in the block supplies the value, so the walk ends there. */
static void mark_live_in(LivenessTracer *tracer, BasicBlock *block)
{
    BlockState *state = state_of(tracer, block);
    if (!state->is_live_in && !state->is_written) {
        state->is_live_in = true;
        arena_push(tracer->graph->scratch, &tracer->pending, block);
    }
}

static void trace_blocks(LivenessTracer *tracer, const Occurrences *occurrences)
{
    tracer->visited.count = 0;
    if (tracer->owner < tracer->graph->source->argument_count)
        mark_live_in(tracer, tracer->graph->first);
    array_each (occurrence, occurrences) {
        if (is_write(*occurrence))
            state_of(tracer, occurrence->block)->is_written = true;
        else
            mark_live_in(tracer, occurrence->block);
    }
    while (tracer->pending.count) {
        const BasicBlock *block = tracer->pending.items[--tracer->pending.count];
        array_each (predecessor, &block->predecessors) {
            state_of(tracer, *predecessor)->is_live_out = true;
            mark_live_in(tracer, *predecessor);
        }
    }
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Every write starts a new range, which coalescing relies on. */
static void build_ranges(LivenessTracer *tracer, const Occurrences *occurrences,
                         LiveInterval *ranges)
{
    FlowGraph *graph = tracer->graph;
    if (tracer->visited.count > 1)
        qsort(tracer->visited.items, tracer->visited.count, sizeof(int), compare_ints);
    int next = 0;
    array_each (index, &tracer->visited) {
        const BasicBlock *block = graph->blocks.items[*index];
        int start = 2 * block->first->position;
        /* A range that reaches the end of the last block simply goes on. */
        if (tracer->states[*index].is_live_in &&
            (!ranges->count || array_last(ranges)->end < start))
            arena_push(graph->scratch, ranges,
                       (LiveRange){.start = start, .end = start + 1, .owner = tracer->owner});
        for (; next < occurrences->count && occurrences->items[next].block == block; next++) {
            int time = occurrences->items[next].time;
            if (is_write(occurrences->items[next]))
                arena_push(graph->scratch, ranges,
                           (LiveRange){.start = time, .end = time + 1, .owner = tracer->owner});
            else
                array_last(ranges)->end = time + 1;
        }
        if (tracer->states[*index].is_live_out)
            array_last(ranges)->end = 2 * block->last->position + 2;
    }
}

RegisterAllocation analyse_liveness(FlowGraph *graph)
{
    assert(!graph->is_ssa && "phis are not understood here");
    RegisterAllocation allocation = {
        .intervals = arena_array(graph->scratch, LiveInterval, graph->registers.count)};
    const Occurrences *occurrences = find_occurrences(graph, &allocation.node_count);
    LivenessTracer tracer = {.graph = graph,
                             .owner = 0,
                             .states =
                                 arena_array(graph->scratch, BlockState, graph->blocks.count)};
    for (; tracer.owner < graph->registers.count; tracer.owner++) {
        trace_blocks(&tracer, &occurrences[tracer.owner]);
        build_ranges(&tracer, &occurrences[tracer.owner], &allocation.intervals[tracer.owner]);
    }
    return allocation;
}

int *find_pressure(const FlowGraph *graph, const RegisterAllocation *allocation)
{
    int times = 2 * allocation->node_count;
    int *pressure = arena_array(graph->scratch, int, times + 1);
    /* First the change at each time, and then the running sum of those. */
    for (int i = 0; i < graph->registers.count; i++) {
        int width = value_registers(graph->registers.items[i].type);
        array_each (range, &allocation->intervals[i]) {
            pressure[range->start] += width;
            pressure[range->end] -= width;
        }
    }
    for (int time = 1; time <= times; time++)
        pressure[time] += pressure[time - 1];
    assert(pressure[times] == 0 && "every range ends");
    return pressure;
}

int first_range_after(const LiveInterval *ranges, int time)
{
    int low = 0, high = ranges->count;
    /* Ranges are mostly added in order of time, so this is the usual case. */
    if (high && ranges->items[high - 1].end <= time)
        return high;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (ranges->items[middle].end > time)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void add_range(FlowGraph *graph, LiveInterval *ranges, LiveRange range)
{
    int first = first_range_after(ranges, range.start), end = first;
    for (; end < ranges->count && ranges->items[end].start < range.end; end++) {
        LiveRange old = ranges->items[end];
        /* The merged range keeps an owner that names a variable, so that it can still be shown. */
        bool is_named = graph->registers.items[old.owner].piece.size;
        range = (LiveRange){.start = MINIMUM(range.start, old.start),
                            .end = MAXIMUM(range.end, old.end),
                            .owner = is_named ? old.owner : range.owner};
    }
    int later = ranges->count - end;
    if (end == first)
        arena_push(graph->scratch, ranges, range);
    if (end != first + 1)
        memmove(&ranges->items[first + 1], &ranges->items[end], later * sizeof range);
    ranges->items[first] = range;
    ranges->count = first + 1 + later;
}
