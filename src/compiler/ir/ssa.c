/* Into and out of static single assignment form, after Cytron and others (1991).
 *
 * Every assignment gets a register of its own. Where paths with different assignments meet, a phi
 * chooses by the path taken. A pass can then find a value's one definition, and trust that it
 * never changes. */
#include "compiler/passes/passes.h"

typedef struct BlockList {
    Block *block;
    Operand value;
    struct BlockList *next;
} BlockList;

/* One of the old registers. */
typedef struct Name {
    BlockList *assigned_in;
    bool is_read_from_afar, needs_phis;
    BlockList *versions; /* A stack: the assignments on the way down the dominator tree. */
} Name;

typedef struct Renamer {
    Graph *graph;
    Register *old;
    int old_count;
    Name *names;
} Renamer;

static void push(Graph *graph, BlockList **list, Block *block, Operand value)
{
    BlockList *item = arena_new(graph->scratch, BlockList);
    *item = (BlockList){block, value, *list};
    *list = item;
}

static void note_assignment(Graph *graph, Name *name, Block *block)
{
    if (!name->assigned_in || name->assigned_in->block != block)
        push(graph, &name->assigned_in, block, NO_OPERAND);
}

static void note_read(Name *name, const Block *block)
{
    const BlockList *latest = name->assigned_in;
    if (!latest || latest->block != block) {
        name->needs_phis |= !latest || !dominates(latest->block, block);
        name->is_read_from_afar = true;
    }
}

/* Most registers are only read in the block that assigns them, and need no phi. */
static void survey(Renamer *renamer)
{
    Graph *graph = renamer->graph;
    for (int i = 0; i < graph->source->argument_count; i++)
        note_assignment(graph, &renamer->names[i], graph->first);
    each_block (block, graph) {
        each_node (node, block) {
            each_operand (operand, node)
                if (is_register(*operand))
                    note_read(&renamer->names[operand->index], block);
            each_result (result, node)
                note_assignment(graph, &renamer->names[*result], block);
        }
    }
    for (Name *name = renamer->names; name < renamer->names + renamer->old_count; name++)
        name->needs_phis |= name->is_read_from_afar && name->assigned_in && name->assigned_in->next;
}

/* A block's frontier is where paths from it first meet paths that avoided it. */
static BlockList **find_frontiers(Graph *graph)
{
    BlockList **frontiers = arena_array(graph->scratch, BlockList *, graph->blocks.count);
    each_block (block, graph) {
        array_each (predecessor, &block->predecessors) {
            for (Block *on = *predecessor; on != block->dominator; on = on->dominator) {
                if (frontiers[on->index] && frontiers[on->index]->block == block)
                    break;
                push(graph, &frontiers[on->index], block, NO_OPERAND);
            }
        }
    }
    return frontiers;
}

static void place_phis(Renamer *renamer)
{
    Graph *graph = renamer->graph;
    BlockList **frontiers = find_frontiers(graph);
    for (int old = 0; old < renamer->old_count; old++) {
        BlockList *pending =
            renamer->names[old].needs_phis ? renamer->names[old].assigned_in : NULL;
        while (pending) {
            const BlockList *frontier = frontiers[pending->block->index];
            for (pending = pending->next; frontier; frontier = frontier->next) {
                Node *first = frontier->block->first;
                if (first->is.op == OP_PHI && first->is.merged_register == old)
                    continue;
                Node *phi = insert_node(graph, first, OP_PHI, renamer->old[old].type);
                phi->is.results[0] = phi->is.merged_register = old;
                push(graph, &pending, frontier->block, NO_OPERAND);
            }
        }
    }
}

/* Reading what was never assigned gives zero. */
static Operand current_value(Renamer *renamer, int old, const Block *block)
{
    BlockList **top = &renamer->names[old].versions;
    while (*top && !dominates((*top)->block, block))
        *top = (*top)->next;
    return *top ? (*top)->value : immediate(VALUE_U32, 0);
}

static void assign(Renamer *renamer, int old, Block *block, Operand value)
{
    Graph *graph = renamer->graph;
    if (is_register(value) && !register_of(graph, value)->piece.size)
        register_of(graph, value)->piece = renamer->old[old].piece;
    BlockList **top = &renamer->names[old].versions;
    if (*top && (*top)->block == block)
        (*top)->value = value;
    else
        push(graph, top, block, value);
}

static int add_version(Renamer *renamer, int old, Block *block)
{
    int version = add_register(renamer->graph, renamer->old[old].type);
    assign(renamer, old, block, in_register(version));
    return version;
}

static void rename_node(Renamer *renamer, Node *node)
{
    if (node->is.op != OP_PHI)
        each_operand (operand, node)
            if (is_register(*operand))
                *operand = current_value(renamer, operand->index, node->block);
    if (node->is.op == OP_MOVE && node->is.operands[0].kind != OPERAND_SPECIAL) {
        assign(renamer, node->is.results[0], node->block, node->is.operands[0]);
        remove_node(renamer->graph, node);
        return;
    }
    each_result (result, node)
        *result = add_version(renamer, *result, node->block);
}

static void rename_registers(Renamer *renamer)
{
    Graph *graph = renamer->graph;
    Block **preorder = arena_array(graph->scratch, Block *, graph->blocks.count);
    each_block (block, graph)
        preorder[block->tree_first] = block;
    graph->registers.count = 0;
    for (int i = 0; i < graph->source->argument_count; i++)
        add_version(renamer, i, graph->first);
    for (int i = 0; i < graph->blocks.count; i++) {
        Block *block = preorder[i];
        each_node (node, block)
            rename_node(renamer, node);
        for (int edge = 0; edge < 2 && block->successors[edge]; edge++)
            each_phi (phi, block->successors[edge])
                add_input(graph, phi, current_value(renamer, phi->is.merged_register, block),
                          block);
    }
}

void enter_single_assignment(Graph *graph)
{
    if (graph->is_single_assignment)
        return;
    int count = graph->registers.count;
    Renamer renamer = {graph,
                       arena_copy(graph->scratch, graph->registers.items, count * sizeof(Register)),
                       count, arena_array(graph->scratch, Name, count)};
    survey(&renamer);
    place_phis(&renamer);
    rename_registers(&renamer);
    graph->is_single_assignment = true;
    remove_dead_code(graph);
}

/* Each predecessor leaves its input in a register that serves this phi alone, so that the phis of
 * one block cannot disturb each other. Coalescing removes nearly all of these moves. */
static void replace_phi(Graph *graph, Node *phi)
{
    int carrier = add_register(graph, phi->is.type);
    graph->registers.items[carrier].piece = register_of(graph, result_of(phi))->piece;
    array_each (input, &phi->inputs)
        insert_move(graph, input->from->last, carrier, input->operand);
    turn_into_move(graph, phi, in_register(carrier));
}

void leave_single_assignment(Graph *graph)
{
    if (!graph->is_single_assignment)
        return;
    each_block (block, graph)
        each_phi (phi, block)
            replace_phi(graph, phi);
    graph->is_single_assignment = false;
}
