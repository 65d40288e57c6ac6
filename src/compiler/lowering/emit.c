/* Appending instructions to the function being lowered. */
#include "compiler/lowering/lowering.h"

Operand operand_immediate(uint64_t bits)
{
    return (Operand){OPERAND_IMMEDIATE, .bits = bits};
}

int emit_register(Emitter *emitter, ValueType type)
{
    arena_push(emitter->lowering->arena, &emitter->function.registers, type);
    return emitter->function.registers.count - 1;
}

void emit(Emitter *emitter, Instruction instruction)
{
    /* Destructors are emitted at every way out of a scope, so code can outgrow its source. */
    enum { MAX_FUNCTION_INSTRUCTIONS = 400 * 1000 };
    if (emitter->function.code.count < MAX_FUNCTION_INSTRUCTIONS)
        arena_push(emitter->lowering->arena, &emitter->function.code, instruction);
    else
        lowering_fail(emitter->lowering, emitter->routine->span,
                      "'%s' has more than %d instructions", emitter->routine->name,
                      MAX_FUNCTION_INSTRUCTIONS);
}

Operand emit_giving(Emitter *emitter, Instruction instruction, ValueType result)
{
    instruction.results[0] = emit_register(emitter, result);
    emit(emitter, instruction);
    return in_register(instruction.results[0]);
}

Operand emit_binary(Emitter *emitter, Opcode op, ValueType type, Operand a, Operand b, Span span)
{
    Instruction instruction = instruction_new(op, type, span);
    instruction.operands[0] = a;
    instruction.operands[1] = b;
    return emit_giving(emitter, instruction, type);
}

void emit_move(Emitter *emitter, int result, Operand value, Span span)
{
    Instruction move = instruction_new(OP_MOVE, emitter->function.registers.items[result], span);
    move.results[0] = result;
    move.operands[0] = value;
    emit(emitter, move);
}

Operand emit_conversion(Emitter *emitter, Operand value, Type *from, Type *to, Span span)
{
    Instruction steps[2];
    int count = conversion_steps(from, to, span, steps);
    for (int i = 0; i < count; i++) {
        steps[i].operands[0] = value;
        if (steps[i].op == OP_COMPARE)
            steps[i].operands[1] = operand_immediate(0);
        value = emit_giving(emitter, steps[i], i + 1 < count ? steps[i].type : type_held_as(to));
    }
    return value;
}

int emit_new_label(Emitter *emitter)
{
    return emitter->label_count++;
}

void emit_label(Emitter *emitter, int label, int unrolling, Span span)
{
    Instruction mark = instruction_new(OP_LABEL, VALUE_NONE, span);
    mark.label = label;
    mark.unrolling = unrolling;
    emit(emitter, mark);
}

void emit_jump(Emitter *emitter, int label, Span span)
{
    emit_branch(emitter, operand_immediate(1), true, label, span);
}

void emit_branch(Emitter *emitter, Operand condition, bool when, int label, Span span)
{
    Instruction branch = instruction_new(OP_BRANCH, VALUE_NONE, span);
    branch.target = label;
    if (condition.kind == OPERAND_REGISTER) {
        branch.guard = condition.index;
        branch.guard_negated = !when;
    } else if ((condition.bits != 0) != when) {
        return;
    }
    emit(emitter, branch);
}

bool emit_descend(Emitter *emitter, const Node *node)
{
    if (emitter->depth == MAX_TREE_DEPTH)
        lowering_fail(emitter->lowering, node->span,
                      "this is more than %d operations deep; split it into several statements",
                      MAX_TREE_DEPTH);
    emitter->depth += !emitter->lowering->has_failed;
    return !emitter->lowering->has_failed;
}

void emit_ascend(Emitter *emitter)
{
    emitter->depth--;
}

Operand emit_operation(Emitter *emitter, const Node *node, Operand left, Operand right)
{
    Instruction instruction = instruction_new(node->op, type_held_as(node->left->type), node->span);
    instruction.variant = node->variant;
    instruction.operands[0] = left;
    instruction.operands[1] = right;
    return emit_giving(emitter, instruction, type_held_as(node->type));
}

Operand emit_compare(Emitter *emitter, Comparison comparison, ValueType type, Operand a, Operand b,
                     Span span)
{
    Instruction compare = instruction_new(OP_COMPARE, type, span);
    compare.comparison = comparison;
    compare.operands[0] = a;
    compare.operands[1] = b;
    return emit_giving(emitter, compare, VALUE_U32);
}

Operand emit_element_address(Emitter *emitter, Operand pointer, Operand index, ValueType index_type,
                             uint64_t scale, Span span)
{
    if (value_bytes(index_type) == 8) {
        if (scale != 1)
            index = emit_binary(emitter, OP_MULTIPLY, index_type, index, operand_immediate(scale),
                                span);
        return emit_binary(emitter, OP_ADD, VALUE_U64, pointer, index, span);
    }
    Instruction wide = instruction_new(OP_MULTIPLY_ADD_WIDE, index_type, span);
    wide.operands[0] = index;
    wide.operands[1] = operand_immediate((uint32_t)scale);
    wide.operands[2] = pointer;
    return emit_giving(emitter, wide, VALUE_U64);
}

void emit_return(Emitter *emitter, Operand value, Span span)
{
    Instruction leave = instruction_new(OP_RETURN, emitter->function.result, span);
    leave.operands[0] = value;
    emit(emitter, leave);
}
