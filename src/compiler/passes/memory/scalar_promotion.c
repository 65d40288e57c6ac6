/* Scalar promotion, also called register promotion. A loop that reads back what it has just
 * written carries the value round in a register instead:
 *
 *     for (...) *total += a[i]   =>   t = *total; for (...) t += a[i]; *total = t
 *
 * The store can leave the loop only if nothing there may read it. If `a` may point at `*total`, as
 * it may without __restrict__, the store still happens in every iteration. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/alias.h"
#include "compiler/passes/memory/memory.h"

/* Each candidate is compared with every node, so longer loops are left alone. */
enum { MAX_LOOP_SIZE = 256 };

static bool is_plain(const IrNode *node, Opcode op)
{
    return node->instruction.op == op && !node->instruction.is_volatile &&
           node->instruction.count == 1 && node->guard.kind == OPERAND_NONE &&
           value_bytes(node->instruction.type) >= 4;
}

/* The loop's one store to the place that `load` reads, if nothing else can write there. */
static IrNode *only_store(const FlowGraph *graph, const IrNode *load)
{
    IrNode *store = NULL;
    each_node (node, load->block) {
        if (!may_clobber(graph, node, load))
            continue;
        if (store || !is_plain(node, OP_STORE) || node->position < load->position ||
            node->instruction.space != load->instruction.space ||
            node->instruction.offset != load->instruction.offset ||
            value_bytes(node->instruction.type) != value_bytes(load->instruction.type) ||
            !operands_equal(node->instruction.operands[0], load->instruction.operands[0]))
            return NULL;
        store = node;
    }
    return store;
}

static bool is_seen_in_loop(const FlowGraph *graph, const IrNode *store)
{
    each_node (node, store->block)
        if (node != store &&
            (opcode_has(node->instruction.op, OPCODE_SAMPLES) || may_interfere(graph, node, store)))
            return true;
    return false;
}

/* The load moves to the preheader, and a phi takes over its result. */
static void promote_load(FlowGraph *graph, const Loop *loop, IrNode *load, const IrNode *store)
{
    assert(load->block == loop->header && store->block == loop->header);
    IrNode *phi = insert_node(graph, loop->header->first, OP_PHI, load->instruction.type);
    phi->instruction.results[0] = load->instruction.results[0];
    register_of(graph, result_of(phi))->definition = phi;
    move_node(load, loop->preheader->last);
    add_input(graph, phi, add_result(graph, load, 0), loop->preheader);
    add_input(graph, phi, store->instruction.operands[1], loop->latch);
}

static bool has_fixed_place(const FlowGraph *graph, const Loop *loop, const IrNode *node, Opcode op)
{
    return is_plain(node, op) && is_invariant(graph, loop, node->instruction.operands[0]);
}

static void promote_loads(FlowGraph *graph, const Loop *loop)
{
    int position = 0;
    each_node (node, loop->header)
        node->position = position++;
    each_node (load, loop->header) {
        IrNode *store =
            has_fixed_place(graph, loop, load, OP_LOAD) ? only_store(graph, load) : NULL;
        if (store)
            promote_load(graph, loop, load, store);
    }
}

/* Only the last time round counts. True if this made a block for the way out. */
static bool sink_stores(FlowGraph *graph, const Loop *loop)
{
    BasicBlock *body = loop->header, *way_out = NULL;
    each_node (store, body) {
        if (!has_fixed_place(graph, loop, store, OP_STORE) || is_seen_in_loop(graph, store))
            continue;
        if (!way_out)
            way_out = split_edge(graph, body, body->successors[body->successors[0] == body]);
        move_node(store, way_out->last);
    }
    return way_out;
}

void promote_scalars(FlowGraph *graph)
{
    assert(graph->is_ssa);
    bool changed = false;
    array_each (each, &graph->loops) {
        const Loop *loop = *each;
        /* In a loop of one block, every access is sure to run in every iteration. */
        if (loop->blocks.count == 1 && is_conditional(loop->header) &&
            loop_size(loop) <= MAX_LOOP_SIZE) {
            promote_loads(graph, loop);
            changed |= sink_stores(graph, loop);
        }
    }
    if (changed)
        analyse_cfg(graph);
}
