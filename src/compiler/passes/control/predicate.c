/* Replaces short branches by straight code. A warp would often run both sides anyway, so it costs
 * little to run them always: accesses are guarded by the condition, and selects choose the results.
 * That is why a short if/else does not diverge on a real GPU. */
#include "compiler/passes/passes.h"

/* Instructions on one side of a branch. The CUDA C Best Practices Guide long gave this as the
 * compiler's threshold for predication. */
enum { MAX_SIDE_COST = 7 };

static bool will_be_fused(const Graph *graph, const Node *node)
{
    const Instruction *next = &node->next->is;
    return node->is.op == OP_MULTIPLY && has_one_use(graph, result_of(node)) &&
           (next->op == OP_ADD || next->op == OP_SUBTRACT) &&
           (operands_equal(next->operands[0], result_of(node)) ||
            operands_equal(next->operands[1], result_of(node)));
}

/* True if `side` is entered only from a branch, and is short. */
static bool is_short_side(const Graph *graph, const Block *side, bool may_access)
{
    if (side->predecessors.count != 1 || side->first->is.op == OP_PHI)
        return false;
    int cost = 0;
    for (const Node *node = side->first; node != side->last; node = node->next) {
        bool can_be_guarded = may_access && instruction_is_access(&node->is) &&
                              !opcode_has(node->is.op, OPCODE_COLLECTIVE | OPCODE_IR_ONLY) &&
                              (node->is.op != OP_ATOMIC || node->is.results[0] == NONE);
        cost += !will_be_fused(graph, node);
        if (cost > MAX_SIDE_COST || !(can_be_guarded || node_is_cheap(node)))
            return false;
    }
    return true;
}

static Operand choose(Graph *graph, Node *branch, ValueType type, Operand if_true, Operand if_false)
{
    Operand chosen =
        insert_ternary(graph, branch, OP_SELECT, type, if_true, if_false, branch->is.operands[0]);
    branch->previous->is.replaces_branch = true;
    return chosen;
}

static Operand as_boolean(Graph *graph, Node *before, Operand condition, bool negated)
{
    return insert_compare(graph, before, negated ? COMPARE_EQ : COMPARE_NE, VALUE_U32, condition,
                          immediate(VALUE_U32, 0));
}

static Operand both(Graph *graph, Node *before, Operand a, bool not_a, Operand b, bool not_b)
{
    a = as_boolean(graph, before, a, not_a);
    return insert_binary(graph, before, OP_AND, VALUE_U32, a, as_boolean(graph, before, b, not_b));
}

static void lift_side(Graph *graph, Block *side, Node *branch, bool negated)
{
    Operand condition = branch->is.operands[0];
    while (side->first != side->last) {
        Node *node = side->first;
        if (node->guard.kind != OPERAND_NONE) {
            node->guard =
                both(graph, branch, condition, negated, node->guard, node->is.guard_negated);
            node->is.guard_negated = false;
        } else if (!node_is_pure(node)) {
            node->guard = condition;
            node->is.guard_negated = negated;
            node->is.replaces_branch = true;
        }
        move_node(node, branch);
    }
}

/* Makes `head` the way into `join` for the two ways given, the true one first. */
static void merge_ways(Graph *graph, Block *head, const Block *join, Block *const ways[2])
{
    each_phi (phi, join) {
        Input *kept = phi_input(phi, ways[ways[1] == head]);
        Operand chosen = choose(graph, head->last, phi->is.type, phi_input(phi, ways[0])->operand,
                                phi_input(phi, ways[1])->operand);
        *kept = (Input){chosen, phi->is.type, head};
    }
}

static int count_phis(const Block *block)
{
    int count = 0;
    each_phi (phi, block)
        count++;
    return count;
}

/* A branch round all the rest of a kernel lets whole warps finish early, so nvcc keeps it. */
static bool skips_to_the_end(const Graph *graph, const Block *join, Block *const ways[2],
                             const Block *head)
{
    return graph->function->kind == FUNCTION_KERNEL && join->first->is.op == OP_RETURN &&
           (ways[0] == head || ways[1] == head);
}

/* What the block's branch compares with a constant, or no operand. */
static Operand switched_on(const Graph *graph, const Block *block)
{
    Operand condition = block->last->is.operands[0];
    const Node *test = defined_by(graph, condition, OP_COMPARE);
    if (!test)
        return condition;
    return comparison_is_equality(test->is.comparison) && is_immediate(test->is.operands[1])
               ? test->is.operands[0]
               : NO_OPERAND;
}

/* nvcc keeps the branches of a switch, and of an else-if chain that amounts to one. */
static bool is_later_case(const Graph *graph, const Block *head)
{
    const Block *earlier = head->predecessors.count == 1 ? head->predecessors.items[0] : NULL;
    Operand value = switched_on(graph, head);
    return earlier && is_conditional(earlier) && is_register(value) &&
           operands_equal(value, switched_on(graph, earlier));
}

/* if (c) a; else b; where either side may be missing. */
static bool flatten_sides(Graph *graph, Block *head)
{
    Block *ways[2], *joins[2];
    for (int i = 0; i < 2; i++) {
        Block *side = head->successors[i];
        bool is_side =
            side->successors[0] && !is_conditional(side) && is_short_side(graph, side, true);
        ways[i] = is_side ? side : head;
        joins[i] = is_side ? side->successors[0] : side;
    }
    for (int i = 0; i < 2 && joins[0] != joins[1]; i++) {
        if (joins[i] == head->successors[!i]) {
            ways[!i] = head;
            joins[!i] = joins[i];
        }
    }
    Block *join = joins[0];
    if (join != joins[1] || is_loop_header(join) || join->index <= head->index ||
        skips_to_the_end(graph, join, ways, head) ||
        (ways[0] != head && ways[1] != head && is_later_case(graph, head)))
        return false;
    for (int i = 0; i < 2; i++) {
        int side = head->successors[0]->index > head->successors[1]->index ? !i : i;
        if (ways[side] != head)
            lift_side(graph, ways[side], head->last, side);
    }
    merge_ways(graph, head, join, ways);
    end_with_jump(graph, head, join);
    return true;
}

/* if (a && b), where working out b does no harm: one branch tests both. */
static bool join_tests(Graph *graph, Block *head, int edge)
{
    Block *second = head->successors[edge], *common = head->successors[!edge];
    int common_edge = second->successors[1] == common;
    if (!is_conditional(second) || second->successors[common_edge] != common ||
        second->loop != head->loop || second->index <= head->index ||
        (second->loop && second == second->loop->latch) || is_loop_header(common) ||
        !is_short_side(graph, second, false) || count_phis(common) > MAX_SIDE_COST)
        return false;
    Block *onward = second->successors[!common_edge], *ways[2];
    ways[edge] = second;
    ways[!edge] = head;
    lift_side(graph, second, head->last, edge);
    merge_ways(graph, head, common, ways);
    each_phi (phi, onward)
        phi_input(phi, second)->from = head;
    Operand condition = both(graph, head->last, head->last->is.operands[0], edge,
                             second->last->is.operands[0], !common_edge);
    end_with_branch(graph, head, condition, onward, common);
    /* It is out of the graph now, and must not be taken for the head of another branch. */
    end_with_jump(graph, second, common);
    return true;
}

bool flatten_branches(Graph *graph)
{
    bool changed = false;
    each_block (block, graph)
        if (is_conditional(block))
            changed |= flatten_sides(graph, block) || join_tests(graph, block, 0) ||
                       join_tests(graph, block, 1);
    if (changed)
        analyse_flow(graph);
    return changed;
}

/* The node that makes operand `side` of `select` and serves nothing else, or NULL. */
static Node *sole_source(const Graph *graph, const Node *select, int side)
{
    Operand value = select->is.operands[side];
    Node *source = definition_of(graph, value);
    bool is_sole = source && has_one_use(graph, value) && source->block == select->block &&
                   source->guard.kind == OPERAND_NONE && node_is_cheap(source) &&
                   source->is.op != OP_MOVE && source->is.op != OP_SELECT;
    return is_sole ? source : NULL;
}

static void guard_source(Node *source, Node *select, bool negated)
{
    source->is.results[0] = select->is.results[0];
    source->guard = select->is.operands[2];
    source->is.guard_negated = negated;
    source->is.replaces_branch = true;
    move_node(source, select);
}

/* `t = a + b; x = c ? t : y` takes one instruction fewer as `x = y; @c x = a + b`, as the move is
 * then coalesced. With both sides made on the spot, two guarded instructions do without it. */
static void guard_instead(Graph *graph, Node *select)
{
    Node *sources[2] = {sole_source(graph, select, 0), sole_source(graph, select, 1)};
    int side = !sources[0];
    Operand other = select->is.operands[!side];
    if (!sources[side] || (!sources[!side] && !is_register(other)))
        return;
    if (sources[!side])
        guard_source(sources[!side], select, !side);
    else
        insert_move(graph, select, select->is.results[0], other);
    guard_source(sources[side], select, side);
    sources[side]->keeps_old_value = true;
    remove_node(graph, select);
}

void guard_selected_nodes(Graph *graph)
{
    count_uses(graph);
    each_block (block, graph)
        each_node (node, block)
            if (node->is.op == OP_SELECT && is_register(node->is.operands[2]))
                guard_instead(graph, node);
}
