/* Merges two accesses to one place that have opposite guards. If-conversion leaves such pairs for
 * `if (c) a[i] *= 2; else a[i] += 1;`, and each is one access for all lanes:
 *
 *     @c store p, x; @!c store p, y   =>   store p, (c ? x : y) */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/alias.h"
#include "compiler/passes/memory/memory.h"
#include "compiler/passes/scalar/scalar.h"

/* In nodes: a little more than the two sides of a short branch hold. */
enum { REACH = 20 };

static bool are_partners(const IrNode *a, const IrNode *b)
{
    const Instruction *x = &a->instruction, *y = &b->instruction;
    return x->op == y->op && guards_are_opposite(a, b) && x->type == y->type &&
           x->space == y->space && x->offset == y->offset && x->count == y->count &&
           !x->is_volatile && operands_equal(x->operands[0], y->operands[0]);
}

/* The second load moves up to the first, but the first store moves down to the second. */
static IrNode *find_partner(const FlowGraph *graph, const IrNode *second)
{
    IrNode *first = second->previous;
    for (int i = 0; first && !are_partners(first, second); first = first->previous)
        if (++i == REACH)
            return NULL;
    for (const IrNode *between = first ? first->next : second; between != second;
         between = between->next)
        if (may_interfere(graph, between, second->instruction.op == OP_LOAD ? second : first))
            return NULL;
    return first;
}

static void drop_guard(IrNode *access)
{
    access->guard = NO_OPERAND;
    access->instruction.guard_negated = access->instruction.replaces_branch = false;
}

static void join_loads(FlowGraph *graph, IrNode *first, IrNode *second)
{
    drop_guard(first);
    for (int i = 0; i < second->instruction.count; i++) {
        int result = second->instruction.results[i];
        graph->registers.items[result].definition =
            insert_move(graph, second, result, in_register(first->instruction.results[i]));
    }
    remove_node(graph, second);
}

static void join_stores(FlowGraph *graph, IrNode *first, IrNode *second)
{
    const IrNode *sides[2] = {first, second};
    bool flip = first->instruction.guard_negated;
    for (int i = 1; i <= second->instruction.count; i++) {
        second->instruction.operands[i] =
            insert_ternary(graph, second, OP_SELECT, value_widened(first->instruction.type),
                           sides[flip]->instruction.operands[i],
                           sides[!flip]->instruction.operands[i], first->guard);
        second->previous->instruction.replaces_branch = true;
    }
    drop_guard(second);
    remove_node(graph, first);
}

void merge_predicated_pairs(FlowGraph *graph)
{
    assert(graph->is_ssa);
    bool changed = false;
    each_block (block, graph) {
        each_node (node, block) {
            bool is_candidate =
                (node->instruction.op == OP_LOAD || node->instruction.op == OP_STORE) &&
                is_register(node->guard) && !node->instruction.is_volatile;
            IrNode *partner = is_candidate ? find_partner(graph, node) : NULL;
            if (partner)
                (node->instruction.op == OP_LOAD ? join_loads : join_stores)(graph, partner, node);
            changed |= partner != NULL;
        }
    }
    if (changed)
        simplify(graph);
}
