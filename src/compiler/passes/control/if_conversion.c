/* If-conversion: a short branch becomes straight code. Arithmetic runs in all lanes, accesses are
 * predicated (guarded by the condition), and selects take the place of phis:
 *
 *     if (c) { x = a + 1; *p = x; }   =>   t = a + 1; @c store p, t; x = c ? t : x
 *
 * A warp would often run both sides anyway, so it costs little to run them always. That is why a
 * short if/else does not diverge on a real GPU. Only the simplest shapes are matched, and nested
 * ones go from the inside out. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/control/control.h"

/* Instructions on one side of a branch. The CUDA C Best Practices Guide long gave this as the
 * compiler's threshold for predication. */
enum { MAX_SIDE_COST = 7 };

/* A product that ends up inside a multiply-add costs nothing. */
static bool will_be_fused(const FlowGraph *graph, const IrNode *node)
{
    const Instruction *next = &node->next->instruction;
    return node->instruction.op == OP_MULTIPLY && has_one_use(graph, result_of(node)) &&
           (next->op == OP_ADD || next->op == OP_SUBTRACT) &&
           (operands_equal(next->operands[0], result_of(node)) ||
            operands_equal(next->operands[1], result_of(node)));
}

/* True if `side` is entered only from a branch, and is short. */
static bool is_short_side(const FlowGraph *graph, const BasicBlock *side, bool may_access)
{
    if (side->predecessors.count != 1 || side->first->instruction.op == OP_PHI)
        return false;
    int cost = 0;
    for (const IrNode *node = side->first; node != side->last; node = node->next) {
        bool can_be_guarded =
            may_access && instruction_is_access(&node->instruction) &&
            !opcode_has(node->instruction.op, OPCODE_COLLECTIVE | OPCODE_IR_ONLY) &&
            (node->instruction.op != OP_ATOMIC || node->instruction.results[0] == NONE);
        cost += !will_be_fused(graph, node);
        if (cost > MAX_SIDE_COST || !(can_be_guarded || node_is_cheap(node)))
            return false;
    }
    return true;
}

static Operand choose(FlowGraph *graph, IrNode *branch, ValueType type, Operand if_true,
                      Operand if_false)
{
    Operand chosen = insert_ternary(graph, branch, OP_SELECT, type, if_true, if_false,
                                    branch->instruction.operands[0]);
    branch->previous->instruction.replaces_branch = true;
    return chosen;
}

static Operand as_boolean(FlowGraph *graph, IrNode *before, Operand condition, bool negated)
{
    return insert_compare(graph, before, negated ? COMPARE_EQ : COMPARE_NE, VALUE_U32, condition,
                          immediate(VALUE_U32, 0));
}

static Operand both(FlowGraph *graph, IrNode *before, Operand a, bool not_a, Operand b, bool not_b)
{
    a = as_boolean(graph, before, a, not_a);
    return insert_binary(graph, before, OP_AND, VALUE_U32, a, as_boolean(graph, before, b, not_b));
}

/* Moves a side's nodes above the branch. One that is already guarded needs both conditions. */
static void speculate_side(FlowGraph *graph, BasicBlock *side, IrNode *branch, bool negated)
{
    Operand condition = branch->instruction.operands[0];
    while (side->first != side->last) {
        IrNode *node = side->first;
        if (node->guard.kind != OPERAND_NONE) {
            node->guard = both(graph, branch, condition, negated, node->guard,
                               node->instruction.guard_negated);
            node->instruction.guard_negated = false;
        } else if (!node_is_pure(node)) {
            node->guard = condition;
            node->instruction.guard_negated = negated;
            node->instruction.replaces_branch = true;
        }
        move_node(node, branch);
    }
}

/* Makes `head` the way into `join` for the two ways given, the true one first. */
static void merge_ways(FlowGraph *graph, BasicBlock *head, const BasicBlock *join,
                       BasicBlock *const ways[2])
{
    each_phi (phi, join) {
        NodeInput *kept = phi_input(phi, ways[ways[1] == head]);
        Operand chosen = choose(graph, head->last, phi->instruction.type,
                                phi_input(phi, ways[0])->operand, phi_input(phi, ways[1])->operand);
        *kept = (NodeInput){.operand = chosen, .type = phi->instruction.type, .from = head};
    }
}

static int count_phis(const BasicBlock *block)
{
    int count = 0;
    each_phi (phi, block)
        count++;
    return count;
}

/* A branch round all the rest of a kernel lets whole warps finish early, so nvcc keeps it. */
static bool skips_to_the_end(const FlowGraph *graph, const BasicBlock *join,
                             BasicBlock *const ways[2], const BasicBlock *head)
{
    return graph->function->kind == FUNCTION_KERNEL && join->first->instruction.op == OP_RETURN &&
           (ways[0] == head || ways[1] == head);
}

/* What the block's branch compares with a constant, or no operand. */
static Operand switched_on(const FlowGraph *graph, const BasicBlock *block)
{
    Operand condition = block->last->instruction.operands[0];
    const IrNode *test = defined_by(graph, condition, OP_COMPARE);
    if (!test)
        return condition;
    return comparison_is_equality(test->instruction.comparison) &&
                   is_immediate(test->instruction.operands[1])
               ? test->instruction.operands[0]
               : NO_OPERAND;
}

/* nvcc keeps the branches of a switch, and of an else-if chain that amounts to one. */
static bool is_later_case(const FlowGraph *graph, const BasicBlock *head)
{
    const BasicBlock *earlier = head->predecessors.count == 1 ? head->predecessors.items[0] : NULL;
    Operand value = switched_on(graph, head);
    return earlier && is_conditional(earlier) && is_register(value) &&
           operands_equal(value, switched_on(graph, earlier));
}

/* `if (c) a; else b;` is a diamond in the graph. With one side missing it is a triangle, and that
 * way into the join is `head` itself. */
static bool convert_diamond(FlowGraph *graph, BasicBlock *head)
{
    BasicBlock *ways[2], *joins[2];
    for (int i = 0; i < 2; i++) {
        BasicBlock *side = head->successors[i];
        bool is_side =
            side->successors[0] && !is_conditional(side) && is_short_side(graph, side, true);
        ways[i] = is_side ? side : head;
        joins[i] = is_side ? side->successors[0] : side;
    }
    /* What looked like a side may be the join of a triangle. */
    for (int i = 0; i < 2 && joins[0] != joins[1]; i++) {
        if (joins[i] == head->successors[!i]) {
            ways[!i] = head;
            joins[!i] = joins[i];
        }
    }
    BasicBlock *join = joins[0];
    if (join != joins[1] || is_loop_header(join) || join->index <= head->index ||
        skips_to_the_end(graph, join, ways, head) ||
        (ways[0] != head && ways[1] != head && is_later_case(graph, head)))
        return false;
    for (int i = 0; i < 2; i++) {
        /* The sides keep the order that they had in the code. */
        int side = head->successors[0]->index > head->successors[1]->index ? !i : i;
        if (ways[side] != head)
            speculate_side(graph, ways[side], head->last, side);
    }
    merge_ways(graph, head, join, ways);
    end_with_jump(graph, head, join);
    return true;
}

/* if (a && b), where working out b does no harm: one branch tests both. */
static bool join_tests(FlowGraph *graph, BasicBlock *head, int edge)
{
    BasicBlock *second = head->successors[edge], *common = head->successors[!edge];
    int common_edge = second->successors[1] == common;
    if (!is_conditional(second) || second->successors[common_edge] != common ||
        second->loop != head->loop || second->index <= head->index ||
        (second->loop && second == second->loop->latch) || is_loop_header(common) ||
        !is_short_side(graph, second, false) || count_phis(common) > MAX_SIDE_COST)
        return false;
    BasicBlock *onward = second->successors[!common_edge], *ways[2];
    ways[edge] = second;
    ways[!edge] = head;
    speculate_side(graph, second, head->last, edge);
    merge_ways(graph, head, common, ways);
    each_phi (phi, onward)
        phi_input(phi, second)->from = head;
    Operand condition = both(graph, head->last, head->last->instruction.operands[0], edge,
                             second->last->instruction.operands[0], !common_edge);
    end_with_branch(graph, head, condition, onward, common);
    /* It is out of the graph now, and must not be taken for the head of another branch. */
    end_with_jump(graph, second, common);
    return true;
}

bool convert_ifs(FlowGraph *graph)
{
    assert(graph->is_ssa && graph->is_device);
    bool changed = false;
    each_block (block, graph)
        if (is_conditional(block))
            changed |= convert_diamond(graph, block) || join_tests(graph, block, 0) ||
                       join_tests(graph, block, 1);
    if (changed)
        analyse_cfg(graph);
    return changed;
}
