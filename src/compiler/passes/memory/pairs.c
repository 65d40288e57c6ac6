/* `if (c) a[i] *= 2; else a[i] += 1;` loads and stores the same place on both sides. Once the
 * branch has become guards, each such pair is one access for all lanes. */
#include "compiler/passes/passes.h"

/* In nodes: a little more than the two sides of a short branch hold. */
enum { REACH = 20 };

static bool are_partners(const Node *a, const Node *b)
{
    const Instruction *x = &a->is, *y = &b->is;
    return x->op == y->op && guards_are_opposite(a, b) && x->type == y->type &&
           x->space == y->space && x->offset == y->offset && x->count == y->count &&
           !x->is_volatile && operands_equal(x->operands[0], y->operands[0]);
}

/* The second load moves up to the first, but the first store moves down to the second. */
static Node *find_partner(const Graph *graph, const Node *second)
{
    Node *first = second->previous;
    for (int i = 0; first && !are_partners(first, second); first = first->previous)
        if (++i == REACH)
            return NULL;
    for (const Node *between = first ? first->next : second; between != second;
         between = between->next)
        if (may_interfere(graph, between, second->is.op == OP_LOAD ? second : first))
            return NULL;
    return first;
}

static void drop_guard(Node *access)
{
    access->guard = NO_OPERAND;
    access->is.guard_negated = access->is.replaces_branch = false;
}

static void join_loads(Graph *graph, Node *first, Node *second)
{
    drop_guard(first);
    for (int i = 0; i < second->is.count; i++) {
        int result = second->is.results[i];
        graph->registers.items[result].definition =
            insert_move(graph, second, result, in_register(first->is.results[i]));
    }
    remove_node(graph, second);
}

static void join_stores(Graph *graph, Node *first, Node *second)
{
    const Node *sides[2] = {first, second};
    bool flip = first->is.guard_negated;
    for (int i = 1; i <= second->is.count; i++) {
        second->is.operands[i] =
            insert_ternary(graph, second, OP_SELECT, value_widened(first->is.type),
                           sides[flip]->is.operands[i], sides[!flip]->is.operands[i], first->guard);
        second->previous->is.replaces_branch = true;
    }
    drop_guard(second);
    remove_node(graph, first);
}

void pair_accesses(Graph *graph)
{
    bool changed = false;
    each_block (block, graph) {
        each_node (node, block) {
            bool is_candidate = (node->is.op == OP_LOAD || node->is.op == OP_STORE) &&
                                is_register(node->guard) && !node->is.is_volatile;
            Node *partner = is_candidate ? find_partner(graph, node) : NULL;
            if (partner)
                (node->is.op == OP_LOAD ? join_loads : join_stores)(graph, partner, node);
            changed |= partner != NULL;
        }
    }
    if (changed)
        simplify(graph);
}
