/* Checks the rules that every pass relies on and must keep. The tests run it after each pass, so a
 * fault is blamed on the pass that made it, and not on one that trips over it later. */
#include "compiler/passes/passes.h"

static const char *verify_shape(const Block *block)
{
    if (!block->last || !opcode_has(block->last->is.op, OPCODE_ENDS_BLOCK))
        return "a block has no ending";
    bool has_condition = block->last->is.operands[0].kind != OPERAND_NONE;
    if (block->last->is.op == OP_BRANCH &&
        (!block->successors[0] || has_condition != is_conditional(block) ||
         block->successors[0] == block->successors[1]))
        return "a branch does not match its successors";
    each_node (node, block) {
        if (node->block != block || (node->next && node->next->previous != node))
            return "a block's list of nodes is broken";
        if (node != block->last && opcode_has(node->is.op, OPCODE_ENDS_BLOCK))
            return "a block ends twice";
        if (node->is.op == OP_PHI && ((node->previous && node->previous->is.op != OP_PHI) ||
                                      node->inputs.count != block->predecessors.count))
            return "a phi is misplaced, or does not match its block's predecessors";
    }
    return NULL;
}

static bool is_available(const Graph *graph, Node *const *definitions, Operand operand,
                         const Node *at)
{
    if (!is_register(operand) || operand.index < graph->source->argument_count)
        return true;
    const Node *definition = definitions[operand.index];
    if (!definition || definition != definition_of(graph, operand))
        return false;
    return definition->block == at->block ? definition->position < at->position
                                          : dominates(definition->block, at->block);
}

static const char *verify_uses(const Graph *graph, Node *const *definitions, Node *node)
{
    if (node->is.op == OP_PHI) {
        array_each (input, &node->inputs)
            if (!is_available(graph, definitions, input->operand, input->from->last))
                return "a phi's input is not defined on the way from its block";
        return NULL;
    }
    each_operand (operand, node)
        if (!is_available(graph, definitions, *operand, node))
            return "a register is read where it may not be defined";
    return NULL;
}

static const char *verify_widths(const Graph *graph, const Node *node)
{
    const Instruction *is = &node->is;
    for (int i = 0; node_is_pure(node) && i < INLINE_OPERANDS; i++)
        if (is_register(is->operands[i]) && type_bits(register_of(graph, is->operands[i])->type) !=
                                                type_bits(instruction_operand_type(is, i)))
            return "an operand's register has the wrong width";
    if (node_is_pure(node) && type_bits(register_of(graph, result_of(node))->type) !=
                                  type_bits(instruction_result_type(is)))
        return "a result's register has the wrong width";
    return NULL;
}

const char *verify_graph(Graph *graph)
{
    Node **definitions = arena_array(graph->scratch, Node *, graph->registers.count);
    const char *fault = NULL;
    int position = 0;
    each_block (block, graph) {
        if ((fault = verify_shape(block)))
            return fault;
        each_node (node, block) {
            node->position = ++position;
            each_result (result, node) {
                if (definitions[*result] && graph->is_single_assignment)
                    return "a register is assigned twice";
                definitions[*result] = node;
            }
        }
    }
    if (position != graph->node_count)
        return "the count of nodes is wrong";
    each_block (block, graph) {
        each_node (node, block) {
            fault = fault ? fault : verify_widths(graph, node);
            if (!fault && graph->is_single_assignment)
                fault = verify_uses(graph, definitions, node);
        }
    }
    return fault;
}
