/* Finds when each register is live, by walking back from every read until a write is met. The work
 * is proportional to the size of the answer, however many registers and blocks there are. */
#include "compiler/backend/registers.h"

/* One read or write of a register. */
typedef struct Touch {
    int time;
    Block *block;
} Touch;

typedef ARRAY(Touch) Touches;

/* What is known of the register in hand, for one block. */
typedef struct BlockState {
    int owner; /* One more than the register that this is about. */
    bool is_written, is_live_in, is_live_out;
} BlockState;

typedef struct Tracer {
    Graph *graph;
    int owner;
    BlockState *states;
    ARRAY(int) visited;
    ARRAY(Block *) pending;
} Tracer;

static bool is_write(Touch touch)
{
    return touch.time % 2;
}

static Touches *find_touches(Graph *graph, int *node_count)
{
    Touches *touches = arena_array(graph->scratch, Touches, graph->registers.count);
    int position = 0;
    each_block (block, graph) {
        each_node (node, block) {
            node->position = position++;
            Touch read = {2 * node->position, block}, write = {read.time + 1, block};
            each_operand (operand, node)
                if (is_register(*operand))
                    arena_push(graph->scratch, &touches[operand->index], read);
            each_result (result, node) {
                if (node->keeps_old_value)
                    arena_push(graph->scratch, &touches[*result], read);
                arena_push(graph->scratch, &touches[*result], write);
            }
        }
    }
    *node_count = position;
    return touches;
}

static BlockState *state_of(Tracer *tracer, const Block *block)
{
    BlockState *state = &tracer->states[block->index];
    if (state->owner != tracer->owner + 1) {
        *state = (BlockState){tracer->owner + 1};
        arena_push(tracer->graph->scratch, &tracer->visited, block->index);
    }
    return state;
}

static void mark_live_in(Tracer *tracer, Block *block)
{
    BlockState *state = state_of(tracer, block);
    if (!state->is_live_in && !state->is_written) {
        state->is_live_in = true;
        arena_push(tracer->graph->scratch, &tracer->pending, block);
    }
}

static void trace_blocks(Tracer *tracer, const Touches *touches)
{
    tracer->visited.count = 0;
    if (tracer->owner < tracer->graph->source->argument_count)
        mark_live_in(tracer, tracer->graph->first);
    array_each (touch, touches) {
        if (is_write(*touch))
            state_of(tracer, touch->block)->is_written = true;
        else
            mark_live_in(tracer, touch->block);
    }
    while (tracer->pending.count) {
        const Block *block = tracer->pending.items[--tracer->pending.count];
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
static void build_ranges(Tracer *tracer, const Touches *touches, Ranges *ranges)
{
    Graph *graph = tracer->graph;
    if (tracer->visited.count > 1)
        qsort(tracer->visited.items, tracer->visited.count, sizeof(int), compare_ints);
    int next = 0;
    array_each (index, &tracer->visited) {
        const Block *block = graph->blocks.items[*index];
        int start = 2 * block->first->position;
        if (tracer->states[*index].is_live_in &&
            (!ranges->count || array_last(ranges)->end < start))
            arena_push(graph->scratch, ranges, (Range){start, start + 1, tracer->owner});
        for (; next < touches->count && touches->items[next].block == block; next++) {
            int time = touches->items[next].time;
            if (is_write(touches->items[next]))
                arena_push(graph->scratch, ranges, (Range){time, time + 1, tracer->owner});
            else
                array_last(ranges)->end = time + 1;
        }
        if (tracer->states[*index].is_live_out)
            array_last(ranges)->end = 2 * block->last->position + 2;
    }
}

Allocation find_lives(Graph *graph)
{
    Allocation allocation = {.lives = arena_array(graph->scratch, Ranges, graph->registers.count)};
    const Touches *touches = find_touches(graph, &allocation.node_count);
    Tracer tracer = {graph, 0, arena_array(graph->scratch, BlockState, graph->blocks.count)};
    for (; tracer.owner < graph->registers.count; tracer.owner++) {
        trace_blocks(&tracer, &touches[tracer.owner]);
        build_ranges(&tracer, &touches[tracer.owner], &allocation.lives[tracer.owner]);
    }
    return allocation;
}

int *find_pressure(const Graph *graph, const Allocation *allocation)
{
    int times = 2 * allocation->node_count;
    int *pressure = arena_array(graph->scratch, int, times + 1);
    for (int i = 0; i < graph->registers.count; i++) {
        int width = value_registers(graph->registers.items[i].type);
        array_each (range, &allocation->lives[i]) {
            pressure[range->start] += width;
            pressure[range->end] -= width;
        }
    }
    for (int time = 1; time <= times; time++)
        pressure[time] += pressure[time - 1];
    return pressure;
}

int first_range_after(const Ranges *ranges, int time)
{
    int low = 0, high = ranges->count;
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

void add_range(Graph *graph, Ranges *ranges, Range range)
{
    int first = first_range_after(ranges, range.start), end = first;
    for (; end < ranges->count && ranges->items[end].start < range.end; end++) {
        Range old = ranges->items[end];
        bool is_named = graph->registers.items[old.owner].piece.size;
        range = (Range){MINIMUM(range.start, old.start), MAXIMUM(range.end, old.end),
                        is_named ? old.owner : range.owner};
    }
    int later = ranges->count - end;
    if (end == first)
        arena_push(graph->scratch, ranges, range);
    if (end != first + 1)
        memmove(&ranges->items[first + 1], &ranges->items[end], later * sizeof range);
    ranges->items[first] = range;
    ranges->count = first + 1 + later;
}
