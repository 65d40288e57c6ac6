/* A loop such as `for (...) *total += a[i];` reads back what it has just written. The value is
 * carried round in a register instead. The store must still happen every time if `a` may point at
 * `*total`; with __restrict__, it too moves out of the loop. */
#include "compiler/passes/passes.h"

/* Each candidate is compared with every node, so longer loops are left alone. */
enum { MAX_CARRYING_LOOP = 256 };

static bool is_plain(const Node *node, Opcode op)
{
    return node->is.op == op && !node->is.is_volatile && node->is.count == 1 &&
           node->guard.kind == OPERAND_NONE && value_bytes(node->is.type) >= 4;
}

/* The loop's one store to the place that `load` reads, if nothing else can write there. */
static Node *only_store(const Graph *graph, const Node *load)
{
    Node *store = NULL;
    each_node (node, load->block) {
        if (!may_overwrite(graph, node, load))
            continue;
        if (store || !is_plain(node, OP_STORE) || node->position < load->position ||
            node->is.space != load->is.space || node->is.offset != load->is.offset ||
            value_bytes(node->is.type) != value_bytes(load->is.type) ||
            !operands_equal(node->is.operands[0], load->is.operands[0]))
            return NULL;
        store = node;
    }
    return store;
}

static bool is_seen_in_loop(const Graph *graph, const Node *store)
{
    each_node (node, store->block)
        if (node != store &&
            (opcode_has(node->is.op, OPCODE_SAMPLES) || may_interfere(graph, node, store)))
            return true;
    return false;
}

static void carry(Graph *graph, const Loop *loop, Node *load, const Node *store)
{
    Node *phi = insert_node(graph, loop->header->first, OP_PHI, load->is.type);
    phi->is.results[0] = load->is.results[0];
    register_of(graph, result_of(phi))->definition = phi;
    move_node(load, loop->preheader->last);
    add_input(graph, phi, add_result(graph, load, 0), loop->preheader);
    add_input(graph, phi, store->is.operands[1], loop->latch);
}

static bool has_fixed_place(const Graph *graph, const Loop *loop, const Node *node, Opcode op)
{
    return is_plain(node, op) && is_invariant(graph, loop, node->is.operands[0]);
}

static void carry_loads(Graph *graph, const Loop *loop)
{
    int position = 0;
    each_node (node, loop->header)
        node->position = position++;
    each_node (load, loop->header) {
        Node *store = has_fixed_place(graph, loop, load, OP_LOAD) ? only_store(graph, load) : NULL;
        if (store)
            carry(graph, loop, load, store);
    }
}

/* Only the last time round counts. True if this made a block for the way out. */
static bool sink_stores(Graph *graph, const Loop *loop)
{
    Block *body = loop->header, *way_out = NULL;
    each_node (store, body) {
        if (!has_fixed_place(graph, loop, store, OP_STORE) || is_seen_in_loop(graph, store))
            continue;
        if (!way_out)
            way_out = split_edge(graph, body, body->successors[body->successors[0] == body]);
        move_node(store, way_out->last);
    }
    return way_out;
}

void carry_memory(Graph *graph)
{
    bool changed = false;
    array_each (each, &graph->loops) {
        const Loop *loop = *each;
        if (loop->blocks.count == 1 && is_conditional(loop->header) &&
            loop_size(loop) <= MAX_CARRYING_LOOP) {
            carry_loads(graph, loop);
            changed |= sink_stores(graph, loop);
        }
    }
    if (changed)
        analyse_flow(graph);
}
