/* Strength reduction of addresses. An address such as &b[k * n + column] moves by the same
 * distance in every iteration, so one addition can replace its multiplications:
 *
 *     for (k...) load b[k * n + column]   =>   p = &b[column]; for (k...) { load *p; p += n; }
 *
 * The loop's test keeps its own counter: there is no linear-function test replacement. */
#include "compiler/ir/dominators.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/induction.h"
#include "compiler/passes/control/control.h"

enum {
    /* How far back an index is followed. */
    MAX_DEPTH = 4,
    /* Each pointer holds two registers all through its loop. */
    MAX_POINTERS = 4,
};

/* A linear recurrence: `start` in the first iteration, and `step` more in each one after. */
typedef struct Recurrence {
    Operand start, step;
} Recurrence;

static Operand before_loop(FlowGraph *graph, const Loop *loop, Opcode op, Operand a, Operand b)
{
    return insert_binary(graph, loop->preheader->last, op, VALUE_U32, a, b);
}

/* The sum of two recurrences is one, and so is one times an invariant. The start and the step are
 * built in the preheader. What is built in vain is removed as dead code. */
static bool find_recurrence(FlowGraph *graph, const Loop *loop, Operand value, int depth,
                            Recurrence *found)
{
    *found = (Recurrence){.start = value, .step = immediate(VALUE_U32, 0)};
    if (is_invariant(graph, loop, value))
        return true;
    const IrNode *node = definition_of(graph, value);
    if (node->instruction.op == OP_PHI && node->block == loop->header) {
        *found = (Recurrence){.start = phi_input(node, loop->preheader)->operand,
                              .step = induction_step(graph, loop, node)};
        return found->step.kind != OPERAND_NONE;
    }
    Opcode op = node->instruction.op;
    const Operand *operands = node->instruction.operands;
    bool is_sum = op == OP_ADD || op == OP_SUBTRACT;
    bool is_scaling =
        (op == OP_MULTIPLY && is_invariant(graph, loop, operands[0])) ||
        ((op == OP_MULTIPLY || op == OP_SHIFT_LEFT) && is_invariant(graph, loop, operands[1]));
    Recurrence a, b;
    if (depth == MAX_DEPTH || value_is_float(node->instruction.type) || !(is_sum || is_scaling) ||
        !find_recurrence(graph, loop, operands[0], depth + 1, &a) ||
        !find_recurrence(graph, loop, operands[1], depth + 1, &b))
        return false;
    found->start = before_loop(graph, loop, op, a.start, b.start);
    if (is_sum)
        found->step = before_loop(graph, loop, op, a.step, b.step);
    else if (is_invariant(graph, loop, operands[1]))
        found->step = before_loop(graph, loop, op, a.step, b.start);
    else
        found->step = before_loop(graph, loop, op, a.start, b.step);
    return true;
}

/* A signed index does not overflow, so stepping the pointer gives the same addresses. An index
 * that is the counter itself costs nothing to compute, and is left alone. */
static bool step_pointer(FlowGraph *graph, const Loop *loop, const IrNode *access)
{
    IrNode *element = defined_by(graph, access->instruction.operands[0], OP_MULTIPLY_ADD_WIDE);
    if (!element || element->instruction.type != VALUE_S32 || element->block->loop != loop ||
        !dominates(element->block, loop->latch))
        return false;
    Operand index = element->instruction.operands[0], size = element->instruction.operands[1];
    Operand base = element->instruction.operands[2];
    Recurrence recurrence;
    if (!is_immediate(size) || !is_invariant(graph, loop, base) || !has_one_use(graph, index) ||
        is_invariant(graph, loop, index) || defined_by(graph, index, OP_PHI) ||
        !find_recurrence(graph, loop, index, 0, &recurrence))
        return false;
    IrNode *phi = insert_node(graph, loop->header->first, OP_PHI, VALUE_U64);
    Operand pointer = add_result(graph, phi, 0);
    add_input(graph, phi,
              insert_ternary(graph, loop->preheader->last, OP_MULTIPLY_ADD_WIDE, VALUE_S32,
                             recurrence.start, size, base),
              loop->preheader);
    add_input(graph, phi,
              insert_ternary(graph, loop->latch->last, OP_MULTIPLY_ADD_WIDE, VALUE_S32,
                             recurrence.step, size, pointer),
              loop->latch);
    turn_into_move(graph, element, pointer);
    return true;
}

/* The same for the 32-bit address of shared, local or constant memory. */
static bool step_offset(FlowGraph *graph, const Loop *loop, const IrNode *access)
{
    Operand address = access->instruction.operands[0];
    IrNode *last = definition_of(graph, address);
    if (!last || type_bits(register_of(graph, address)->type) != 32 || last->block->loop != loop ||
        !node_is_pure(last) || !dominates(last->block, loop->latch))
        return false;
    bool saves_a_step = false;
    each_operand (operand, last)
        saves_a_step |= has_one_use(graph, *operand) && !is_invariant(graph, loop, *operand);
    Recurrence recurrence;
    if (!saves_a_step || !find_recurrence(graph, loop, address, 0, &recurrence))
        return false;
    IrNode *phi = insert_node(graph, loop->header->first, OP_PHI, VALUE_U32);
    Operand offset = add_result(graph, phi, 0);
    add_input(graph, phi, recurrence.start, loop->preheader);
    add_input(graph, phi,
              insert_binary(graph, loop->latch->last, OP_ADD, VALUE_U32, offset, recurrence.step),
              loop->latch);
    turn_into_move(graph, last, offset);
    return true;
}

void reduce_strength(FlowGraph *graph)
{
    assert(graph->is_ssa);
    array_each (loop, &graph->loops) {
        int count = 0;
        array_each (block, &(*loop)->blocks)
            each_node (node, *block)
                if (count < MAX_POINTERS && (*block)->loop == *loop &&
                    instruction_is_access(&node->instruction))
                    count += step_pointer(graph, *loop, node) || step_offset(graph, *loop, node);
    }
}
