/* Removes loads and stores that make no difference:
 *
 *     redundant-load elimination   x = *p; y = *p   =>   x = *p; y = x
 *     store-to-load forwarding     *p = x; y = *p   =>   *p = x; y = x
 *     dead-store elimination       *p = x; *p = y   =>   *p = y
 *     silent-store elimination     x = *p; *p = x   =>   x = *p
 *
 * This is the analysis of available expressions, for accesses and in a single walk. Two pointers
 * may always be the same unless __restrict__ says otherwise, so a store through one makes us forget
 * what we knew through the other. */
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/alias.h"
#include "compiler/passes/memory/memory.h"
#include "compiler/passes/scalar/identities.h"

/* How many accesses are remembered. Reusing older ones would hold their registers too long. */
enum { REMEMBERED = 32 };

/* The accesses whose values memory is sure to hold still, oldest first. */
typedef struct AvailableAccesses {
    IrNode *accesses[REMEMBERED];
    int count;
} AvailableAccesses;

static void remember(AvailableAccesses *available, IrNode *access)
{
    if (available->count == REMEMBERED)
        memmove(available->accesses, available->accesses + 1,
                --available->count * sizeof(IrNode *));
    available->accesses[available->count++] = access;
}

static void forget_clobbered(const FlowGraph *graph, AvailableAccesses *available,
                             const IrNode *node)
{
    int kept = 0;
    for (int i = 0; i < available->count; i++)
        if (!may_clobber(graph, node, available->accesses[i]))
            available->accesses[kept++] = available->accesses[i];
    available->count = kept;
}

/* What `earlier` read or wrote at the place of one element of `load`, or no operand. */
static Operand value_in(const IrNode *earlier, const IrNode *load, int element)
{
    const Instruction *a = &earlier->instruction, *b = &load->instruction;
    int bytes = value_bytes(b->type), distance = b->offset + element * bytes - a->offset;
    bool is_guarded_alike =
        earlier->guard.kind == OPERAND_NONE ||
        (operands_equal(earlier->guard, load->guard) && a->guard_negated == b->guard_negated);
    if (a->space != b->space || !operands_equal(a->operands[0], b->operands[0]) ||
        value_bytes(a->type) != bytes || (bytes < 4 && a->type != b->type) || distance < 0 ||
        distance % bytes || distance / bytes >= a->count || !is_guarded_alike)
        return NO_OPERAND;
    if (a->op == OP_LOAD)
        return in_register(a->results[distance / bytes]);
    return a->operands[1 + distance / bytes];
}

static Operand recall(const AvailableAccesses *available, const IrNode *access, int element)
{
    Operand value = NO_OPERAND;
    for (int i = available->count - 1; i >= 0 && value.kind == OPERAND_NONE; i--)
        value = value_in(available->accesses[i], access, element);
    return value;
}

/* A vector load goes only if all of its values are known. */
static bool forward_to_load(FlowGraph *graph, const AvailableAccesses *available, IrNode *load)
{
    Operand values[MAX_VECTOR] = {{0}};
    for (int element = 0; element < load->instruction.count; element++) {
        values[element] = recall(available, load, element);
        if (values[element].kind == OPERAND_NONE)
            return false;
    }
    for (int element = 0; element < load->instruction.count; element++) {
        int result = load->instruction.results[element];
        Operand value = as_loaded_back(graph, load, load->instruction.type, values[element]);
        graph->registers.items[result].definition = insert_move(graph, load, result, value);
    }
    remove_node(graph, load);
    return true;
}

/* Writing back a struct stores the members that did not change, too. */
static bool is_silent_store(const AvailableAccesses *available, const IrNode *store)
{
    for (int element = 0; element < store->instruction.count; element++)
        if (!operands_equal(recall(available, store, element),
                            store->instruction.operands[1 + element]))
            return false;
    return true;
}

/* Removes an earlier store to the same place, if nothing can have seen it. */
static void remove_dead_store(FlowGraph *graph, const IrNode *store)
{
    const Instruction *instruction = &store->instruction;
    IrNode *node = store->previous;
    for (int i = 0; node && i < REMEMBERED && !may_interfere(graph, node, store); i++)
        node = node->previous;
    if (node && node->instruction.op == OP_STORE && !node->instruction.is_volatile &&
        node->instruction.space == instruction->space &&
        operands_equal(node->instruction.operands[0], instruction->operands[0]) &&
        node->instruction.offset == instruction->offset &&
        node->instruction.count * value_bytes(node->instruction.type) <=
            instruction->count * value_bytes(instruction->type) &&
        store->guard.kind == OPERAND_NONE)
        remove_node(graph, node);
}

/* The latch has not been visited yet. So the header keeps only what nothing in the loop can
 * clobber. */
static void inherit_round_loop(const FlowGraph *graph, AvailableAccesses *available,
                               const AvailableAccesses *at_ends, const Loop *loop)
{
    *available = at_ends[loop->preheader->index];
    array_each (block, &loop->blocks)
        for (const IrNode *node = (*block)->first; node && available->count; node = node->next)
            if (node_has_side_effect(node))
                forget_clobbered(graph, available, node);
}

/* What is known on entry is what all ways in agree on. */
static void inherit(AvailableAccesses *available, const AvailableAccesses *at_ends,
                    const BasicBlock *block)
{
    array_each (predecessor, &block->predecessors) {
        const AvailableAccesses *other = &at_ends[(*predecessor)->index];
        if (predecessor == block->predecessors.items) {
            *available = *other;
            continue;
        }
        int kept = 0;
        for (int i = 0; i < available->count; i++)
            for (int j = 0; j < other->count && (*predecessor)->index < block->index; j++)
                if (available->accesses[i] == other->accesses[j])
                    available->accesses[kept++] = available->accesses[i];
        available->count = kept;
    }
}

void eliminate_redundant_accesses(FlowGraph *graph)
{
    assert(graph->is_ssa);
    AvailableAccesses *at_ends =
        arena_array(graph->scratch, AvailableAccesses, graph->blocks.count);
    each_block (block, graph) {
        AvailableAccesses *available = &at_ends[block->index];
        if (is_loop_header(block))
            inherit_round_loop(graph, available, at_ends, block->loop);
        else
            inherit(available, at_ends, block);
        each_node (node, block) {
            bool is_plain = (node->instruction.op == OP_LOAD || node->instruction.op == OP_STORE) &&
                            !node->instruction.is_volatile;
            if (is_plain && node->instruction.op == OP_LOAD &&
                forward_to_load(graph, available, node))
                continue;
            if (is_plain && node->instruction.op == OP_STORE) {
                if (is_silent_store(available, node)) {
                    remove_node(graph, node);
                    continue;
                }
                remove_dead_store(graph, node);
            }
            if (node_has_side_effect(node))
                forget_clobbered(graph, available, node);
            if (is_plain)
                remember(available, node);
        }
    }
}
