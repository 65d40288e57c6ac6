/* A struct that is passed to a kernel is every thread's own copy. If the kernel only reads it, no
 * copy is made: all threads read the one in the launch's arguments, even at a run-time index. */
#include "compiler/passes/passes.h"

bool is_parameter_address(const Graph *graph, Operand operand)
{
    return is_immediate(operand) &&
           operand.bits - WINDOW_PARAMETER < (uint64_t)graph->function->parameter_bytes;
}

static bool is_parameter_copy(const Graph *graph, const Node *node)
{
    Operand to = node->is.operands[0];
    return node->is.op == OP_COPY && is_parameter_address(graph, node->is.operands[1]) &&
           to.kind == OPERAND_FRAME && !to.bits &&
           node->is.count == graph->slots.items[to.index].size;
}

bool copies_parameter(const Graph *graph)
{
    each_node (node, graph->first)
        if (is_parameter_copy(graph, node))
            return true;
    return false;
}

/* True if the slot's address, and every address worked out from it, is only ever read through. */
static bool is_only_read(const Graph *graph, const Node *copy)
{
    bool *is_derived = arena_array(graph->scratch, bool, graph->registers.count);
    for (int round = 0; round < 2; round++) {
        each_block (block, graph) {
            each_node (node, block) {
                const Instruction *is = &node->is;
                each_operand (operand, node) {
                    bool is_address = is_register(*operand)
                                          ? is_derived[operand->index]
                                          : operand->kind == OPERAND_FRAME &&
                                                operand->index == copy->is.operands[0].index;
                    if (!is_address || node == copy || is->op == OP_LOAD ||
                        (is->op == OP_COPY && operand == &is->operands[1]))
                        continue;
                    if (is->op != OP_ADD && is->op != OP_MULTIPLY_ADD_WIDE)
                        return false;
                    is_derived[is->results[0]] = true;
                }
            }
        }
    }
    return true;
}

static void drop_copy(Graph *graph, Node *copy)
{
    int slot = copy->is.operands[0].index;
    Address original = copy->is.operands[1].bits;
    Piece piece = graph->slots.items[slot].piece;
    Operand value = {OPERAND_PARAMETER, (int)(original - WINDOW_PARAMETER), 0};
    arena_push(graph->arena, &graph->fixed_pieces, (FixedPiece){piece, value});
    remove_node(graph, copy);
    each_block (block, graph)
        each_node (node, block)
            each_operand (operand, node)
                if (operand->kind == OPERAND_FRAME && operand->index == slot)
                    *operand = immediate(VALUE_U64, original + operand->bits);
}

void read_parameters_in_place(Graph *graph)
{
    each_node (node, graph->first)
        if (is_parameter_copy(graph, node) && is_only_read(graph, node))
            drop_copy(graph, node);
}
