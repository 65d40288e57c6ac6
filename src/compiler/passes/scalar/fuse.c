/* Chooses the machine's instructions for what the other passes kept in one plain form: above all
 * the multiply-add, which does two operations for the price of one. */
#include "compiler/passes/passes.h"

static void set_operation(Instruction *is, Opcode op, Operand a, Operand b, Operand c)
{
    is->op = op;
    is->operands[0] = a;
    is->operands[1] = b;
    is->operands[2] = c;
}

static Operand negate(Graph *graph, Node *before, ValueType type, Operand value)
{
    if (!is_immediate(value))
        return insert_binary(graph, before, OP_NEGATE, type, value, NO_OPERAND);
    return immediate(type, value.bits ^ UINT64_C(1) << (type_bits(type) - 1));
}

/* A fused float operation rounds once instead of twice. nvcc accepts that; a host compiler does
 * not. It fuses even a product that has other uses, so we must too, to round alike. */
static void fuse_float_sum(Graph *graph, Node *node)
{
    Instruction *is = &node->is;
    if (!graph->is_device || !graph->optimise || is->is_exact)
        return;
    const Node *products[2];
    for (int i = 0; i < 2; i++) {
        products[i] = defined_by(graph, is->operands[i], OP_MULTIPLY);
        if (products[i] && (products[i]->is.is_exact || products[i]->is.type != is->type ||
                            products[i]->block->loop != node->block->loop))
            products[i] = NULL;
    }
    int side = !products[0] || (products[1] && register_of(graph, is->operands[0])->uses >
                                                   register_of(graph, is->operands[1])->uses);
    if (!products[side])
        return;
    Operand a = products[side]->is.operands[0], b = products[side]->is.operands[1];
    Operand c = is->operands[!side];
    if (is->op == OP_SUBTRACT && side == 0)
        c = negate(graph, node, is->type, c);
    else if (is->op == OP_SUBTRACT)
        b = negate(graph, node, is->type, b);
    set_operation(is, OP_MULTIPLY_ADD, a, b, c);
}

static void fuse_integer_sum(const Graph *graph, Node *node)
{
    Instruction *is = &node->is;
    for (int side = 0; side < 2; side++) {
        Operand term = is->operands[side], a, b;
        const Node *product = definition_of(graph, term);
        uint64_t scale;
        if (!product || !has_one_use(graph, term) || product->block != node->block ||
            value_is_float(product->is.type))
            continue;
        if (product->is.op == OP_MULTIPLY) {
            a = product->is.operands[0];
            b = product->is.operands[1];
        } else if (graph->optimise && is_scaled(graph, term, &a, &scale)) {
            b = immediate(is->type, scale);
        } else {
            continue;
        }
        set_operation(is, OP_MULTIPLY_ADD, a, b, is->operands[!side]);
        return;
    }
    int64_t constant = signed_value(is->type, is->operands[1].bits);
    if (is_immediate(is->operands[1]) && constant < 0 && constant > INT32_MIN)
        set_operation(is, OP_SUBTRACT, is->operands[0], immediate(is->type, -constant), NO_OPERAND);
}

static void multiply_by_shifting(Instruction *is)
{
    int shift = is_immediate(is->operands[1]) ? exact_log2(is->operands[1].bits) : NONE;
    if (shift != NONE)
        set_operation(is, OP_SHIFT_LEFT, is->operands[0], immediate(VALUE_U32, shift), NO_OPERAND);
}

void fuse_instructions(Graph *graph)
{
    each_block (block, graph) {
        each_node (node, block) {
            Opcode op = node->is.op;
            if (value_is_float(node->is.type)) {
                if (op == OP_ADD || op == OP_SUBTRACT)
                    fuse_float_sum(graph, node);
            } else if (op == OP_ADD) {
                fuse_integer_sum(graph, node);
            } else if (op == OP_MULTIPLY && graph->optimise) {
                multiply_by_shifting(&node->is);
            }
        }
    }
    remove_dead_code(graph);
}
