/* Into and out of static single assignment (SSA) form. Every assignment gets a register of its
 * own. Where paths with different assignments meet, a phi chooses by the path taken:
 *
 *     x = 1; if (c) x = 2; use(x)   =>   x1 = 1; if (c) x2 = 2; x3 = phi(x1, x2); use(x3)
 *
 * A pass can then find a value's one definition, and trust that it never changes.
 *
 * The way in is that of Cytron, Ferrante, Rosen, Wegman and Zadeck (1991): place phis on the
 * dominance frontiers of the assignments, then rename in a walk of the dominator tree. The form is
 * semi-pruned, and moves are folded away while renaming; both are described by Briggs, Cooper,
 * Harvey and Simpson (1998). */
#include "compiler/ir/ssa.h"

#include "compiler/ir/dominators.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"

typedef struct BlockList {
    BasicBlock *block;
    Operand value;
    struct BlockList *next;
} BlockList;

/* One of the old registers. */
typedef struct SsaName {
    BlockList *assigned_in;
    bool is_upward_exposed; /* Some block reads it before assigning it. */
    bool needs_phis;
    BlockList *versions; /* A stack: the assignments on the way down the dominator tree. */
} SsaName;

typedef struct SsaBuilder {
    FlowGraph *graph;
    VirtualRegister *old;
    int old_count;
    SsaName *names;
} SsaBuilder;

static void push(FlowGraph *graph, BlockList **list, BasicBlock *block, Operand value)
{
    BlockList *item = arena_new(graph->scratch, BlockList);
    *item = (BlockList){.block = block, .value = value, .next = *list};
    *list = item;
}

static void note_assignment(FlowGraph *graph, SsaName *name, BasicBlock *block)
{
    if (!name->assigned_in || name->assigned_in->block != block)
        push(graph, &name->assigned_in, block, NO_OPERAND);
}

static void note_read(SsaName *name, const BasicBlock *block)
{
    const BlockList *latest = name->assigned_in;
    if (!latest || latest->block != block) {
        name->needs_phis |= !latest || !dominates(latest->block, block);
        name->is_upward_exposed = true;
    }
}

/* Most registers are only read in the block that assigns them, and need no phi. */
static void find_global_names(SsaBuilder *builder)
{
    FlowGraph *graph = builder->graph;
    for (int i = 0; i < graph->source->argument_count; i++)
        note_assignment(graph, &builder->names[i], graph->first);
    each_block (block, graph) {
        each_node (node, block) {
            each_operand (operand, node)
                if (is_register(*operand))
                    note_read(&builder->names[operand->index], block);
            each_result (result, node)
                note_assignment(graph, &builder->names[*result], block);
        }
    }
    /* A single assignment that dominates all the reads needs no phi either. */
    for (SsaName *name = builder->names; name < builder->names + builder->old_count; name++)
        name->needs_phis |= name->is_upward_exposed && name->assigned_in && name->assigned_in->next;
}

/* A block's frontier is where paths from it first meet paths that avoided it. Each join is in the
 * frontier of all blocks from its predecessors up to, but without, its immediate dominator. */
static BlockList **find_dominance_frontiers(FlowGraph *graph)
{
    BlockList **frontiers = arena_array(graph->scratch, BlockList *, graph->blocks.count);
    each_block (block, graph) {
        array_each (predecessor, &block->predecessors) {
            for (BasicBlock *on = *predecessor; on != block->immediate_dominator;
                 on = on->immediate_dominator) {
                if (frontiers[on->index] && frontiers[on->index]->block == block)
                    break;
                push(graph, &frontiers[on->index], block, NO_OPERAND);
            }
        }
    }
    return frontiers;
}

/* A phi is itself an assignment, so its block joins the work: this is the iterated frontier. */
static void place_phis(SsaBuilder *builder)
{
    FlowGraph *graph = builder->graph;
    BlockList **frontiers = find_dominance_frontiers(graph);
    for (int old = 0; old < builder->old_count; old++) {
        BlockList *pending =
            builder->names[old].needs_phis ? builder->names[old].assigned_in : NULL;
        while (pending) {
            const BlockList *frontier = frontiers[pending->block->index];
            for (pending = pending->next; frontier; frontier = frontier->next) {
                IrNode *first = frontier->block->first;
                /* Registers are taken one at a time, so this one's phi could only be the first. */
                if (first->instruction.op == OP_PHI && first->instruction.merged_register == old)
                    continue;
                IrNode *phi = insert_node(graph, first, OP_PHI, builder->old[old].type);
                phi->instruction.results[0] = phi->instruction.merged_register = old;
                push(graph, &pending, frontier->block, NO_OPERAND);
            }
        }
    }
}

/* The stack is popped lazily: a version goes once the walk has left its subtree. Reading what was
 * never assigned gives zero. */
static Operand current_value(SsaBuilder *builder, int old, const BasicBlock *block)
{
    BlockList **top = &builder->names[old].versions;
    while (*top && !dominates((*top)->block, block))
        *top = (*top)->next;
    return *top ? (*top)->value : immediate(VALUE_U32, 0);
}

static void assign(SsaBuilder *builder, int old, BasicBlock *block, Operand value)
{
    FlowGraph *graph = builder->graph;
    if (is_register(value) && !register_of(graph, value)->piece.size)
        register_of(graph, value)->piece = builder->old[old].piece;
    BlockList **top = &builder->names[old].versions;
    if (*top && (*top)->block == block)
        (*top)->value = value;
    else
        push(graph, top, block, value);
}

static int add_version(SsaBuilder *builder, int old, BasicBlock *block)
{
    int version = add_register(builder->graph, builder->old[old].type);
    assign(builder, old, block, in_register(version));
    return version;
}

static void rename_node(SsaBuilder *builder, IrNode *node)
{
    /* A phi's inputs are read at the ends of its predecessors, and are filled in there. */
    if (node->instruction.op != OP_PHI)
        each_operand (operand, node)
            if (is_register(*operand))
                *operand = current_value(builder, operand->index, node->block);
    /* Copy folding. A special value may differ by lane or time, and only a move can read that. */
    if (node->instruction.op == OP_MOVE && node->instruction.operands[0].kind != OPERAND_SPECIAL) {
        assign(builder, node->instruction.results[0], node->block, node->instruction.operands[0]);
        remove_node(builder->graph, node);
        return;
    }
    each_result (result, node)
        *result = add_version(builder, *result, node->block);
}

static void rename_registers(SsaBuilder *builder)
{
    FlowGraph *graph = builder->graph;
    BasicBlock **preorder = arena_array(graph->scratch, BasicBlock *, graph->blocks.count);
    each_block (block, graph)
        preorder[block->tree_first] = block;
    graph->registers.count = 0;
    for (int i = 0; i < graph->source->argument_count; i++)
        add_version(builder, i, graph->first);
    for (int i = 0; i < graph->blocks.count; i++) {
        BasicBlock *block = preorder[i];
        each_node (node, block)
            rename_node(builder, node);
        for (int edge = 0; edge < 2 && block->successors[edge]; edge++)
            each_phi (phi, block->successors[edge])
                add_input(graph, phi,
                          current_value(builder, phi->instruction.merged_register, block), block);
    }
}

void construct_ssa(FlowGraph *graph)
{
    assert(!graph->is_ssa);
    int count = graph->registers.count;
    SsaBuilder builder = {
        .graph = graph,
        .old = arena_copy(graph->scratch, graph->registers.items, count * sizeof(VirtualRegister)),
        .old_count = count,
        .names = arena_array(graph->scratch, SsaName, count)};
    find_global_names(&builder);
    place_phis(&builder);
    rename_registers(&builder);
    graph->is_ssa = true;
}

/* Each predecessor leaves its input in a register that serves this phi alone. Assigning to the
 * phi's own register there could destroy a value that is still needed: these are the "swap" and
 * "lost copy" problems. Coalescing removes nearly all of the moves. */
static void replace_phi(FlowGraph *graph, IrNode *phi)
{
    int carrier = add_register(graph, phi->instruction.type);
    graph->registers.items[carrier].piece = register_of(graph, result_of(phi))->piece;
    array_each (input, &phi->inputs)
        insert_move(graph, input->from->last, carrier, input->operand);
    turn_into_move(graph, phi, in_register(carrier));
}

void destruct_ssa(FlowGraph *graph)
{
    if (!graph->is_ssa)
        return;
    each_block (block, graph)
        each_phi (phi, block)
            replace_phi(graph, phi);
    graph->is_ssa = false;
}

void count_uses(FlowGraph *graph)
{
    array_each (each, &graph->registers) {
        each->uses = 0;
        each->definition = NULL;
    }
    each_block (block, graph) {
        each_node (node, block) {
            each_result (result, node)
                graph->registers.items[*result].definition = node;
            each_operand (operand, node)
                if (is_register(*operand))
                    register_of(graph, *operand)->uses++;
        }
    }
}
