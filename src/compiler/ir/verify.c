/* Checks the rules that every pass relies on and must keep. The tests run it after each pass, so a
 * fault is blamed on the pass that made it, and not on one that trips over it later. */
#include "compiler/ir/verify.h"

#include "compiler/ir/dominators.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"

static const Message *verify_shape(const FlowGraph *graph, const BasicBlock *block)
{
    if (!block->last || !opcode_has(block->last->instruction.op, OPCODE_ENDS_BLOCK))
        return arena_message(graph->arena, "a block has no ending");
    bool has_condition = block->last->instruction.operands[0].kind != OPERAND_NONE;
    if (block->last->instruction.op == OP_BRANCH &&
        (!block->successors[0] || has_condition != is_conditional(block) ||
         block->successors[0] == block->successors[1]))
        return arena_message(graph->arena, "a branch does not match its successors");
    each_node (node, block) {
        if (node->block != block || (node->next && node->next->previous != node))
            return arena_message(graph->arena, "a block's list of nodes is broken");
        if (node != block->last && opcode_has(node->instruction.op, OPCODE_ENDS_BLOCK))
            return arena_message(graph->arena, "a block ends twice");
        if (node->instruction.op == OP_PHI &&
            ((node->previous && node->previous->instruction.op != OP_PHI) ||
             node->inputs.count != block->predecessors.count))
            return arena_message(graph->arena,
                                 "a phi is misplaced, or does not match its block's predecessors");
    }
    return NULL;
}

/* SSA's dominance rule: a definition comes before its use on every path. Arguments come first. */
static bool is_available(const FlowGraph *graph, IrNode *const *definitions, Operand operand,
                         const IrNode *at)
{
    if (!is_register(operand) || operand.index < graph->source->argument_count)
        return true;
    const IrNode *definition = definitions[operand.index];
    if (!definition || definition != definition_of(graph, operand))
        return false;
    return definition->block == at->block ? definition->position < at->position
                                          : dominates(definition->block, at->block);
}

static const Message *verify_uses(const FlowGraph *graph, IrNode *const *definitions, IrNode *node)
{
    /* A phi reads each input at the end of the block that it comes from. */
    if (node->instruction.op == OP_PHI) {
        array_each (input, &node->inputs)
            if (!is_available(graph, definitions, input->operand, input->from->last))
                return arena_message(graph->arena,
                                     "a phi's input is not defined on the way from its block");
        return NULL;
    }
    each_operand (operand, node)
        if (!is_available(graph, definitions, *operand, node))
            return arena_message(graph->arena, "a register is read where it may not be defined");
    return NULL;
}

static const Message *verify_widths(const FlowGraph *graph, const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    for (int i = 0; node_is_pure(node) && i < INLINE_OPERANDS; i++)
        if (is_register(instruction->operands[i]) &&
            type_bits(register_of(graph, instruction->operands[i])->type) !=
                type_bits(instruction_operand_type(instruction, i)))
            return arena_message(graph->arena, "an operand's register has the wrong width");
    if (node_is_pure(node) && type_bits(register_of(graph, result_of(node))->type) !=
                                  type_bits(instruction_result_type(instruction)))
        return arena_message(graph->arena, "a result's register has the wrong width");
    return NULL;
}

const Message *verify_graph(FlowGraph *graph)
{
    IrNode **definitions = arena_array(graph->scratch, IrNode *, graph->registers.count);
    const Message *fault = NULL;
    int position = 0;
    each_block (block, graph) {
        if ((fault = verify_shape(graph, block)))
            return fault;
        each_node (node, block) {
            node->position = ++position;
            each_result (result, node) {
                if (definitions[*result] && graph->is_ssa)
                    return arena_message(graph->arena, "a register is assigned twice");
                definitions[*result] = node;
            }
        }
    }
    if (position != graph->node_count)
        return arena_message(graph->arena, "the count of nodes is wrong");
    each_block (block, graph) {
        each_node (node, block) {
            fault = fault ? fault : verify_widths(graph, node);
            if (!fault && graph->is_ssa)
                fault = verify_uses(graph, definitions, node);
        }
    }
    return fault;
}
