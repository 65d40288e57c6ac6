/* Instruction selection, by peephole rules. The IR is already made of the machine's instructions,
 * so little is left to choose. Above all there is the multiply-add, which does two operations for
 * the price of one:
 *
 *     t = a * b; x = t + c   =>   x = mad a, b, c        x * 8   =>   x << 3
 *
 * It runs late, because the other passes know only the plain forms. */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/patterns.h"
#include "compiler/passes/scalar/scalar.h"

static void set_operation(Instruction *instruction, Opcode op, Operand a, Operand b, Operand c)
{
    instruction->op = op;
    instruction->operands[0] = a;
    instruction->operands[1] = b;
    instruction->operands[2] = c;
}

static Operand negate(FlowGraph *graph, IrNode *before, ValueType type, Operand value)
{
    if (!is_immediate(value))
        return insert_binary(graph, before, OP_NEGATE, type, value, NO_OPERAND);
    return immediate(type, value.bits ^ UINT64_C(1) << (type_bits(type) - 1));
}

/* A fused float operation rounds once instead of twice. nvcc accepts that; a host compiler does
 * not. It fuses even a product that has other uses, so we must too, to round alike. */
static void fuse_float_sum(FlowGraph *graph, IrNode *node)
{
    Instruction *instruction = &node->instruction;
    if (!graph->is_device || !graph->optimise || instruction->is_exact)
        return;
    const IrNode *products[2];
    for (int i = 0; i < 2; i++) {
        products[i] = defined_by(graph, instruction->operands[i], OP_MULTIPLY);
        if (products[i] && (products[i]->instruction.is_exact ||
                            products[i]->instruction.type != instruction->type ||
                            products[i]->block->loop != node->block->loop))
            products[i] = NULL;
    }
    /* Of two products, the one with fewer uses is the more likely to disappear. */
    int side =
        !products[0] || (products[1] && register_of(graph, instruction->operands[0])->uses >
                                            register_of(graph, instruction->operands[1])->uses);
    if (!products[side])
        return;
    Operand a = products[side]->instruction.operands[0],
            b = products[side]->instruction.operands[1];
    Operand c = instruction->operands[!side];
    if (instruction->op == OP_SUBTRACT && side == 0)
        c = negate(graph, node, instruction->type, c);
    else if (instruction->op == OP_SUBTRACT)
        b = negate(graph, node, instruction->type, b);
    set_operation(instruction, OP_MULTIPLY_ADD, a, b, c);
}

static void fuse_integer_sum(const FlowGraph *graph, IrNode *node)
{
    Instruction *instruction = &node->instruction;
    for (int side = 0; side < 2; side++) {
        Operand term = instruction->operands[side], a, b;
        const IrNode *product = definition_of(graph, term);
        uint64_t scale;
        if (!product || !has_one_use(graph, term) || product->block != node->block ||
            value_is_float(product->instruction.type))
            continue;
        if (product->instruction.op == OP_MULTIPLY) {
            a = product->instruction.operands[0];
            b = product->instruction.operands[1];
        } else if (graph->optimise && is_scaled(graph, term, &a, &scale)) {
            b = immediate(instruction->type, scale);
        } else {
            continue;
        }
        set_operation(instruction, OP_MULTIPLY_ADD, a, b, instruction->operands[!side]);
        return;
    }
    /* x + -1 is the canonical form, but x - 1 is what the reader wrote. */
    int64_t constant = signed_value(instruction->type, instruction->operands[1].bits);
    if (is_immediate(instruction->operands[1]) && constant < 0 && constant > INT32_MIN)
        set_operation(instruction, OP_SUBTRACT, instruction->operands[0],
                      immediate(instruction->type, -constant), NO_OPERAND);
}

static void multiply_by_shifting(Instruction *instruction)
{
    int shift =
        is_immediate(instruction->operands[1]) ? exact_log2(instruction->operands[1].bits) : NONE;
    if (shift != NONE)
        set_operation(instruction, OP_SHIFT_LEFT, instruction->operands[0],
                      immediate(VALUE_U32, shift), NO_OPERAND);
}

void select_instructions(FlowGraph *graph)
{
    assert(graph->is_ssa);
    each_block (block, graph) {
        each_node (node, block) {
            Opcode op = node->instruction.op;
            if (value_is_float(node->instruction.type)) {
                if (op == OP_ADD || op == OP_SUBTRACT)
                    fuse_float_sum(graph, node);
            } else if (op == OP_ADD) {
                fuse_integer_sum(graph, node);
            } else if (op == OP_MULTIPLY && graph->optimise) {
                multiply_by_shifting(&node->instruction);
            }
        }
    }
    eliminate_dead_code(graph);
}
