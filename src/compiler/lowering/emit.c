/* The smallest steps of lowering, each one instruction or a few. Every result gets a register of
 * its own, since virtual registers cost nothing. */
#include "compiler/lowering/emit.h"

#include "compiler/lowering/references.h"

int emit_register(FunctionBuilder *builder, ValueType type)
{
    arena_push(builder->lowering->arena, &builder->function.registers, type);
    return builder->function.registers.count - 1;
}

void emit(FunctionBuilder *builder, Instruction instruction)
{
    /* Destructors are emitted at every way out of a scope, so code can outgrow its source. */
    enum { MAX_FUNCTION_INSTRUCTIONS = 400 * 1000 };
    if (builder->function.code.count < MAX_FUNCTION_INSTRUCTIONS)
        arena_push(builder->lowering->arena, &builder->function.code, instruction);
    else
        lowering_fail(builder->lowering, builder->routine->span,
                      "'%s' has more than %d instructions", builder->routine->name,
                      MAX_FUNCTION_INSTRUCTIONS);
}

Operand emit_giving(FunctionBuilder *builder, Instruction instruction, ValueType result)
{
    instruction.results[0] = emit_register(builder, result);
    emit(builder, instruction);
    return in_register(instruction.results[0]);
}

Operand emit_binary(FunctionBuilder *builder, Opcode op, ValueType type, Operand a, Operand b,
                    Span span)
{
    Instruction instruction = instruction_new(op, type, span);
    instruction.operands[0] = a;
    instruction.operands[1] = b;
    return emit_giving(builder, instruction, type);
}

void emit_move(FunctionBuilder *builder, int result, Operand value, Span span)
{
    Instruction move = instruction_new(OP_MOVE, builder->function.registers.items[result], span);
    move.results[0] = result;
    move.operands[0] = value;
    emit(builder, move);
}

Operand emit_conversion(FunctionBuilder *builder, Operand value, Type *from, Type *to, Span span)
{
    Instruction steps[2];
    int count = conversion_steps(from, to, builder->side, span, steps);
    for (int i = 0; i < count; i++) {
        steps[i].operands[0] = value;
        if (steps[i].op == OP_COMPARE)
            steps[i].operands[1] = operand_immediate(0);
        value = emit_giving(builder, steps[i], i + 1 < count ? steps[i].type : type_held_as(to));
    }
    return value;
}

int emit_new_label(FunctionBuilder *builder)
{
    return builder->label_count++;
}

void emit_label(FunctionBuilder *builder, int label, Span span)
{
    emit_loop_label(builder, label, UNROLL_UNSPECIFIED, span);
}

void emit_loop_label(FunctionBuilder *builder, int label, int unrolling, Span span)
{
    assert(label < builder->label_count);
    Instruction mark = instruction_new(OP_LABEL, VALUE_NONE, span);
    mark.label = label;
    mark.unrolling = unrolling;
    emit(builder, mark);
}

void emit_jump(FunctionBuilder *builder, int label, Span span)
{
    emit_branch(builder, operand_immediate(1), true, label, span);
}

void emit_branch(FunctionBuilder *builder, Operand condition, bool when, int label, Span span)
{
    Instruction branch = instruction_new(OP_BRANCH, VALUE_NONE, span);
    branch.target = label;
    if (condition.kind == OPERAND_REGISTER) {
        branch.guard = condition.index;
        branch.guard_negated = !when;
    } else if ((condition.bits != 0) != when) {
        return; /* A constant condition that never holds. */
    }
    emit(builder, branch);
}

bool emit_descend(FunctionBuilder *builder, const Node *node)
{
    if (builder->depth == MAX_TREE_DEPTH)
        lowering_fail(builder->lowering, node->span,
                      "this is more than %d operations deep; split it into several statements",
                      MAX_TREE_DEPTH);
    builder->depth += !builder->lowering->has_failed;
    return !builder->lowering->has_failed;
}

void emit_ascend(FunctionBuilder *builder)
{
    assert(builder->depth > 0);
    builder->depth--;
}

Operand emit_compare(FunctionBuilder *builder, Comparison comparison, ValueType type, Operand a,
                     Operand b, Span span)
{
    Instruction compare = instruction_new(OP_COMPARE, type, span);
    compare.comparison = comparison;
    compare.operands[0] = a;
    compare.operands[1] = b;
    return emit_giving(builder, compare, VALUE_U32);
}

/* pointer + index * scale. A 32-bit index, the usual kind, takes one widening multiply-add, like
 * the IMAD.WIDE of a real GPU. */
Operand emit_element_address(FunctionBuilder *builder, Operand pointer, Operand index,
                             ValueType index_type, uint64_t scale, Span span)
{
    if (value_bytes(index_type) == 8) {
        if (scale != 1)
            index = emit_binary(builder, OP_MULTIPLY, index_type, index, operand_immediate(scale),
                                span);
        return emit_binary(builder, OP_ADD, VALUE_U64, pointer, index, span);
    }
    Instruction wide = instruction_new(OP_MULTIPLY_ADD_WIDE, index_type, span);
    wide.operands[0] = index;
    wide.operands[1] = operand_immediate((uint32_t)scale);
    wide.operands[2] = pointer;
    return emit_giving(builder, wide, VALUE_U64);
}

void emit_return(FunctionBuilder *builder, Operand value, Span span)
{
    Instruction leave = instruction_new(OP_RETURN, builder->function.result, span);
    leave.operands[0] = value;
    emit(builder, leave);
}

Operand emit_resized(FunctionBuilder *builder, Operand value, ValueType from, ValueType to,
                     Span span)
{
    if (value_registers(from) == value_registers(to) || value_is_float(from) || value_is_float(to))
        return value;
    Instruction convert = instruction_new(OP_CONVERT, to, span);
    convert.from = from;
    convert.operands[0] = value;
    return emit_giving(builder, convert, to);
}
