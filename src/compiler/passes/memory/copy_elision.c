/* Copy elision for a kernel's parameters. A struct that is passed to a kernel is every thread's own
 * copy. If the kernel only reads it, no copy is made. All threads read the one in the launch's
 * arguments, even at a run-time index:
 *
 *     copy slot, parameter; load [slot + i]   =>   load [parameter + i] */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/memory/memory.h"

static bool is_parameter_copy(const FlowGraph *graph, const IrNode *node)
{
    Operand to = node->instruction.operands[0];
    return node->instruction.op == OP_COPY &&
           is_parameter_address(graph, node->instruction.operands[1]) && to.kind == OPERAND_FRAME &&
           !to.bits && node->instruction.count == graph->slots.items[to.index].size;
}

bool copies_parameter(const FlowGraph *graph)
{
    each_node (node, graph->first)
        if (is_parameter_copy(graph, node))
            return true;
    return false;
}

/* True if the slot's address, and every address worked out from it, is only ever read through. */
static bool is_only_read(const FlowGraph *graph, const IrNode *copy)
{
    bool *is_derived = arena_array(graph->scratch, bool, graph->registers.count);
    for (int round = 0; round < 2; round++) {
        each_block (block, graph) {
            each_node (node, block) {
                const Instruction *instruction = &node->instruction;
                each_operand (operand, node) {
                    bool is_address =
                        is_register(*operand)
                            ? is_derived[operand->index]
                            : operand->kind == OPERAND_FRAME &&
                                  operand->index == copy->instruction.operands[0].index;
                    if (!is_address || node == copy || instruction->op == OP_LOAD ||
                        (instruction->op == OP_COPY && operand == &instruction->operands[1]))
                        continue;
                    if (instruction->op != OP_ADD && instruction->op != OP_MULTIPLY_ADD_WIDE)
                        return false;
                    is_derived[instruction->results[0]] = true;
                }
            }
        }
    }
    return true;
}

/* The variable is recorded as lying in the arguments, so that it can still be shown. */
static void drop_copy(FlowGraph *graph, IrNode *copy)
{
    int slot = copy->instruction.operands[0].index;
    Address original = copy->instruction.operands[1].bits;
    VariablePiece piece = graph->slots.items[slot].piece;
    Operand value = {.kind = OPERAND_PARAMETER, .index = (int)(original - WINDOW_PARAMETER)};
    arena_push(graph->arena, &graph->fixed_pieces, (FixedPiece){.piece = piece, .value = value});
    remove_node(graph, copy);
    each_block (block, graph)
        each_node (node, block)
            each_operand (operand, node)
                if (operand->kind == OPERAND_FRAME && operand->index == slot)
                    *operand = immediate(VALUE_U64, original + operand->bits);
}

void elide_parameter_copies(FlowGraph *graph)
{
    assert(graph->is_ssa);
    each_node (node, graph->first)
        if (is_parameter_copy(graph, node) && is_only_read(graph, node))
            drop_copy(graph, node);
}
