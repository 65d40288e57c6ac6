/* Building an instruction, and the types of its operands and results. */
#include "isa/instruction.h"

Instruction instruction_new(Opcode op, ValueType type, Span span)
{
    static const Instruction blank = {
        .target = NONE,
        .count = 1,
        .guard = NONE,
        .results = {NONE, NONE, NONE, NONE},
        .accesses = {{.offset_symbol = NONE, .site = NONE}, {.offset_symbol = NONE, .site = NONE}},
        .variable = NONE,
    };
    Instruction instruction = blank;
    instruction.op = op;
    instruction.type = type;
    instruction.span = span;
    return instruction;
}

const char *special_name(Special special)
{
#define X(name, text) text,
    static const char *const names[] = { SPECIALS(X) };
#undef X
    return names[special];
}

void instruction_set_operand(Arena *arena, Instruction *instruction, int index, Argument operand)
{
    if (index < INLINE_OPERANDS) {
        instruction->operands[index] = operand.operand;
        return;
    }
    assert(index == instruction_operand_count(instruction));
    size_t size = instruction->argument_count * sizeof operand;
    Argument *arguments = arena_grow(arena, instruction->arguments, size, size + sizeof operand);
    arguments[instruction->argument_count++] = operand;
    instruction->arguments = arguments;
}

void instruction_set_result(Arena *arena, Instruction *instruction, int index, int result)
{
    if (index < INLINE_RESULTS) {
        instruction->results[index] = result;
        return;
    }
    assert(index == instruction_result_count(instruction));
    assert(instruction->results[INLINE_RESULTS - 1] != NONE && "the inline places fill first");
    size_t size = instruction->more_result_count * sizeof result;
    instruction->more_results =
        arena_grow(arena, instruction->more_results, size, size + sizeof result);
    instruction->more_results[instruction->more_result_count++] = result;
}

ValueType instruction_result_type(const Instruction *instruction)
{
    switch (opcode_properties[instruction->op].gives) {
    case GIVES_SAME: return instruction->type;
    case GIVES_WIDE: return value_is_signed(instruction->type) ? VALUE_S64 : VALUE_U64;
    case GIVES_U32: return VALUE_U32;
    case GIVES_U64: return VALUE_U64;
    case GIVES_NONE: break;
    }
    return VALUE_NONE;
}

/* The other spaces are windows of 4 GiB, so 32 bits are enough within them. */
static ValueType address_type(Space space)
{
    bool is_wide = space == SPACE_GENERIC || space == SPACE_GLOBAL || space == SPACE_HOST;
    return is_wide ? VALUE_U64 : VALUE_U32;
}

ValueType instruction_operand_type(const Instruction *instruction, int operand)
{
    assert(operand < instruction_operand_count(instruction));
    if (operand >= INLINE_OPERANDS)
        return instruction->arguments[operand - INLINE_OPERANDS].type;
    if (operand < instruction_access_count(instruction))
        return address_type(instruction->accesses[operand].space);
    /* Only the exceptions are listed: any other operand has the instruction's type. */
    ValueType type = instruction->type;
    switch (instruction->op) {
    case OP_CONVERT: return instruction->from;
    case OP_SELECT: return operand == 2 ? VALUE_U32 : type;
    case OP_MULTIPLY_ADD_WIDE: return operand == 2 ? instruction_result_type(instruction) : type;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return operand == 1 ? VALUE_U32 : type;
    case OP_TEXTURE:
        return operand == 0 ? VALUE_U64 : instruction->dimensions ? VALUE_F32 : VALUE_S32;
    case OP_SHUFFLE: return operand == 0 ? VALUE_U64 : operand == 1 ? type : VALUE_S32;
    case OP_VOTE: return operand == 0 ? VALUE_U64 : type == VALUE_NONE ? VALUE_U32 : type;
    case OP_BARRIER: return VALUE_U32;
    case OP_WARP_BARRIER:
    case OP_CALL: return VALUE_U64;
    default: return type;
    }
}

static RegisterSet registers_of_value(int first, ValueType type)
{
    return register_set_of(first) | register_set_of(first + (value_registers(type) == 2));
}

RegisterSet instruction_registers(const Instruction *instruction)
{
    RegisterSet set = instruction->guard == NONE ? 0 : register_set_of(instruction->guard);
    for (int i = 0; i < instruction_operand_count(instruction); i++)
        if (instruction_operand(instruction, i).kind == OPERAND_REGISTER)
            set |= registers_of_value(instruction_operand(instruction, i).index,
                                      instruction_operand_type(instruction, i));
    for (int i = 0; i < instruction_result_count(instruction); i++)
        if (instruction_result(instruction, i) != NONE)
            set |= registers_of_value(instruction_result(instruction, i),
                                      instruction_result_type(instruction));
    return set;
}
