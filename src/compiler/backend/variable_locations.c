/* Records where each source variable is at each pc, so that any lane's can be shown by name. These
 * are the location lists of a debugger's format such as DWARF. A variable may be in several pieces,
 * each in a register, in the frame or in a constant, and may have no place at all for a while. */
#include "compiler/backend/variable_locations.h"

#include "compiler/backend/liveness.h"
#include "compiler/ir/operands.h"

/* Node positions, [first, end). */
typedef struct NodeRange {
    int first, end;
} NodeRange;

/* Which nodes each line of the function became. */
typedef struct LineMap {
    const FlowGraph *graph;
    NodeRange *lines;
    int first_line, count;
} LineMap;

static LineMap map_lines(const FlowGraph *graph)
{
    const Function *function = graph->function;
    LineMap map = {.graph = graph,
                   .lines = NULL,
                   .first_line = function->span.line,
                   .count = MAXIMUM(function->last_line - function->span.line + 1, 0)};
    map.lines = arena_array(graph->scratch, NodeRange, map.count);
    each_block (block, graph) {
        each_node (node, block) {
            int line = node->instruction.span.line - map.first_line;
            if (node->instruction.span.source != function->span.source || line < 0 ||
                line >= map.count)
                continue;
            NodeRange *stretch = &map.lines[line];
            *stretch =
                (NodeRange){stretch->end ? stretch->first : node->position, node->position + 1};
        }
    }
    return map;
}

/* Empty for a variable of an inlined function, which has no lines in this one. */
static NodeRange scope_of(const LineMap *map, VariablePiece piece)
{
    const Variable *variable = &map->graph->program->variables.items[piece.variable];
    NodeRange scope = {0};
    int end = MINIMUM(variable->last_line - map->first_line + 1, map->count);
    for (int line = MAXIMUM(variable->span.line - map->first_line, 0); line < end; line++) {
        NodeRange stretch = map->lines[line];
        if (stretch.end && !piece.is_inlined)
            scope = (NodeRange){scope.end ? MINIMUM(scope.first, stretch.first) : stretch.first,
                                MAXIMUM(scope.end, stretch.end)};
    }
    return scope;
}

void keep_variables_in_scope(const FlowGraph *graph, RegisterAllocation *allocation)
{
    LineMap map = map_lines(graph);
    for (int i = 0; i < graph->registers.count; i++) {
        VariablePiece piece = graph->registers.items[i].piece;
        LiveInterval *life = &allocation->intervals[i];
        if (!piece.size || !life->count)
            continue;
        /* Fill the holes, in which the register would be given to another value. */
        for (int j = 1; j < life->count; j++)
            life->items[j - 1].end = life->items[j].start;
        /* One step beyond the scope, so that the last assignment can still be seen. */
        int end = MINIMUM(2 * scope_of(&map, piece).end + 1, 2 * allocation->node_count);
        array_last(life)->end = MAXIMUM(array_last(life)->end, end);
    }
}

typedef struct Location {
    int variable;
    Placement placement;
} Location;

typedef ARRAY(Location) Locations;

static void note(const FlowGraph *graph, Locations *found, VariablePiece piece, int first_pc,
                 int end_pc, Operand where)
{
    Placement placement = {.first_pc = first_pc,
                           .end_pc = end_pc,
                           .offset = piece.offset,
                           .size = piece.size,
                           .where = where};
    if (piece.size && first_pc < end_pc)
        arena_push(graph->scratch, found,
                   (Location){.variable = piece.variable, .placement = placement});
}

static void note_for_scope(const LineMap *map, Locations *found, const int *pcs,
                           VariablePiece piece, Operand where)
{
    const FlowGraph *graph = map->graph;
    if (!piece.size)
        return;
    NodeRange scope = scope_of(map, piece);
    if (piece.is_inlined || graph->optimise)
        note(graph, found, piece, graph->function->first_pc, graph->function->end_pc, where);
    else
        note(graph, found, piece, pcs[scope.first], pcs[scope.end], where);
}

static int compare_locations(const void *a, const void *b)
{
    const Location *x = a, *y = b;
    if (x->variable != y->variable)
        return x->variable - y->variable;
    if (x->placement.offset != y->placement.offset)
        return x->placement.offset - y->placement.offset;
    if (x->placement.first_pc != y->placement.first_pc)
        return x->placement.first_pc - y->placement.first_pc;
    return x->placement.where.index - y->placement.where.index;
}

/* Where an old and a new value of a variable are both live, the new one is the variable. */
static void record(Program *program, Location found)
{
    Variable *variable = &program->variables.items[found.variable];
    Placement next = found.placement, none = {.offset = NONE};
    Placement *last = variable->placements.count ? array_last(&variable->placements) : &none;
    if (last->offset == next.offset && last->end_pc >= next.first_pc) {
        if (operands_equal(last->where, next.where)) {
            last->end_pc = MAXIMUM(last->end_pc, next.end_pc);
            return;
        }
        last->end_pc = next.first_pc;
        variable->placements.count -= last->first_pc >= last->end_pc;
    }
    arena_push(&program->arena, &variable->placements, next);
}

void place_variables(const FlowGraph *graph, const RegisterAllocation *allocation, const int *pcs,
                     const int *slot_offsets)
{
    Locations found = {0};
    LineMap map = map_lines(graph);
    for (int i = 0; i < graph->registers.count; i++)
        array_each (range, &allocation->intervals[i])
            /* A result can be seen from the instruction after the one that writes it. */
            note(graph, &found, graph->registers.items[range->owner].piece,
                 pcs[(range->start + 1) / 2], pcs[(range->end + 1) / 2],
                 in_register(allocation->assigned[i]));
    for (int i = 0; i < graph->slots.count; i++)
        if (slot_offsets[i] != NONE)
            note_for_scope(&map, &found, pcs, graph->slots.items[i].piece,
                           (Operand){.kind = OPERAND_FRAME, .bits = slot_offsets[i]});
    array_each (fixed, &graph->fixed_pieces)
        note(graph, &found, fixed->piece, graph->function->first_pc, graph->function->end_pc,
             fixed->value);
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, compare_locations);
    array_each (each, &found)
        record(graph->program, *each);
}
