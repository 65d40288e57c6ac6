/* Instructions as text, with the names of the source wherever an operand has one. */
#include "isa/program.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Longer string literals are cut short, to keep an instruction on one line. */
enum { SHOWN_LITERAL_BYTES = 16 };

/* The fewest digits that read back as the same value; 17 are enough for any double. */
static void format_float(double value, bool is_single, Text *out)
{
    if (isnan(value)) {
        text_append(out, "nan");
        return;
    }
    if (fabs(value) < 1e7 && value == floor(value)) {
        text_format(out, "%.0f", value);
        return;
    }
    char digits[32];
    for (int precision = 1; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if ((is_single ? strtof(digits, NULL) : strtod(digits, NULL)) == value)
            break;
    }
    text_append(out, digits);
}

void value_format(ValueType type, uint64_t bits, Text *out)
{
    int unused_bits = type == VALUE_NONE ? 0 : 64 - 8 * value_bytes(type);
    if (type == VALUE_F32) {
        float value;
        memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
        format_float(value, true, out);
    } else if (type == VALUE_F64) {
        double value;
        memcpy(&value, &bits, sizeof value);
        format_float(value, false, out);
    } else if (value_is_signed(type)) {
        text_format(out, "%" PRId64, (int64_t)(bits << unused_bits) >> unused_bits);
    } else {
        text_format(out, "%" PRIu64, bits << unused_bits >> unused_bits);
    }
}

static void append_offset(int64_t offset, Text *out)
{
    if (offset)
        text_format(out, " %c %" PRIu64, offset < 0 ? '-' : '+',
                    offset < 0 ? -(uint64_t)offset : (uint64_t)offset);
}

static void append_literal(const Symbol *symbol, Text *out)
{
    text_append(out, "\"");
    uint64_t i = 0;
    for (; symbol->initial && i < symbol->size && symbol->initial[i]; i++) {
        int byte = symbol->initial[i];
        if (i == SHOWN_LITERAL_BYTES) {
            text_append(out, "...");
            break;
        }
        if (byte == '\n')
            text_append(out, "\\n");
        else
            text_format(out, byte < ' ' || byte > '~' ? "\\x%02x" : "%c", byte);
    }
    text_append(out, "\"");
}

/* `address` may be only the low half. */
static void append_symbol(const Symbol *symbol, Address address, Text *out)
{
    if (symbol->name && *symbol->name && *symbol->name != '"')
        text_append(out, symbol->name);
    else
        append_literal(symbol, out);
    append_offset((int32_t)(address - symbol->address), out);
}

static void append_parameter(const Function *kernel, int offset, Text *out)
{
    const Parameter *found = NULL;
    for (int i = 0; kernel && i < kernel->parameters.count; i++)
        if (kernel->parameters.items[i].offset <= offset)
            found = &kernel->parameters.items[i];
    bool is_named = found && found->name && *found->name;
    text_append(out, is_named ? found->name : "parameters");
    append_offset(is_named ? offset - found->offset : offset, out);
}

/* A large unsigned number is nearly always a mask or an address, which reads better in hex. */
static void append_immediate(ValueType type, uint64_t bits, Text *out)
{
    bool is_unsigned = !value_is_float(type) && !value_is_signed(type);
    if (is_unsigned && bits >= 1U << 31)
        text_format(out, "0x%" PRIx64, bits);
    else
        value_format(type, bits, out);
}

typedef struct AssemblyLine {
    const Program *program;
    const Function *function;
    const Instruction *instruction;
    Text *out;
    int fields; /* Written so far. */
} AssemblyLine;

static void begin_field(AssemblyLine *line)
{
    text_append(line->out, line->fields++ ? ", " : " ");
}

static void append_register(int index, ValueType type, Text *out)
{
    if (value_registers(type) == 2)
        text_format(out, "r%d:%d", index, index + 1);
    else
        text_format(out, "r%d", index);
}

static void append_operand(const AssemblyLine *line, Operand operand, ValueType type)
{
    Text *out = line->out;
    switch (operand.kind) {
    case OPERAND_NONE: text_append(out, "_"); break;
    case OPERAND_REGISTER: append_register(operand.index, type, out); break;
    case OPERAND_IMMEDIATE: append_immediate(type, operand.bits, out); break;
    case OPERAND_PARAMETER: append_parameter(line->function, operand.index, out); break;
    case OPERAND_SPECIAL: text_append(out, special_name(operand.index)); break;
    case OPERAND_SYMBOL:
        append_symbol(&line->program->symbols.items[operand.index], operand.bits, out);
        break;
    case OPERAND_FRAME:
        text_append(out, "frame");
        append_offset((int32_t)operand.bits, out);
        break;
    }
}

static void append_address(AssemblyLine *line, int index)
{
    const MemoryOperand *access = &line->instruction->accesses[index];
    Operand base = line->instruction->operands[index];
    begin_field(line);
    text_append(line->out, "[");
    if (base.kind == OPERAND_SYMBOL || base.kind == OPERAND_FRAME) {
        base.bits += (uint64_t)(int64_t)access->offset;
        append_operand(line, base, VALUE_U64);
    } else if (base.kind == OPERAND_IMMEDIATE && access->space == SPACE_PARAMETER) {
        append_parameter(line->function, (int)(uint32_t)base.bits + access->offset, line->out);
    } else if (access->offset_symbol != NONE) {
        append_operand(line, base, VALUE_U32);
        text_append(line->out, " + ");
        append_symbol(&line->program->symbols.items[access->offset_symbol],
                      (uint32_t)access->offset, line->out);
    } else {
        append_operand(line, base, instruction_operand_type(line->instruction, index));
        append_offset(access->offset, line->out);
    }
    text_append(line->out, "]");
}

static void append_results(AssemblyLine *line)
{
    const Instruction *instruction = line->instruction;
    ValueType type = instruction_result_type(instruction);
    /* A vector shows all its places, also those that nothing reads. */
    int count = type != VALUE_NONE && instruction->count > 1 ? instruction->count : 0;
    while (count < instruction_result_count(instruction) &&
           instruction_result(instruction, count) != NONE)
        count++;
    if (!count)
        return;
    bool is_vector = count > 1;
    begin_field(line);
    text_append(line->out, is_vector ? "{" : "");
    for (int i = 0; i < count; i++) {
        text_append(line->out, i ? ", " : "");
        if (instruction_result(instruction, i) == NONE)
            text_append(line->out, "_");
        else
            append_register(instruction_result(instruction, i), type, line->out);
    }
    text_append(line->out, is_vector ? "}" : "");
}

static void append_operands(AssemblyLine *line)
{
    const Instruction *instruction = line->instruction;
    bool is_vector = instruction->count > 1 && instruction->op == OP_STORE;
    int first = instruction_access_count(instruction);
    for (int i = 0; i < first; i++)
        append_address(line, i);
    for (int i = first; i < instruction_operand_count(instruction); i++) {
        Operand operand = instruction_operand(instruction, i);
        if (operand.kind == OPERAND_NONE)
            continue;
        begin_field(line);
        text_append(line->out, is_vector && i == first ? "{" : "");
        append_operand(line, operand, instruction_operand_type(instruction, i));
    }
    text_append(line->out, is_vector ? "}" : "");
}

static void append_call(AssemblyLine *line)
{
    const Instruction *call = line->instruction;
    begin_field(line);
    if (call->op == OP_TRAP)
        text_append(line->out, line->program->services.items[call->service]);
    else if (call->callee != NONE)
        text_append(line->out, line->program->functions.items[call->callee].name);
    else
        append_operand(line, call->operands[0], VALUE_U64);
    text_append(line->out, "(");
    for (int i = 0; i < call->argument_count; i++) {
        text_append(line->out, i ? ", " : "");
        append_operand(line, call->arguments[i].operand, call->arguments[i].type);
    }
    text_append(line->out, ")");
}

void disassemble_instruction(const Program *program, int pc, Text *out)
{
    assert(pc >= 0 && pc < program->code.count);
    const Instruction *instruction = &program->code.items[pc];
    AssemblyLine line = {.program = program,
                         .function = program_function_at(program, pc),
                         .instruction = instruction,
                         .out = out};
    if (instruction->guard != NONE)
        text_format(out, "@%sr%d ", instruction->guard_negated ? "!" : "", instruction->guard);
    instruction_format_mnemonic(instruction, out);
    append_results(&line);
    if (instruction->op == OP_BRANCH)
        text_format(out, " %d", instruction->target);
    else if (opcode_has(instruction->op, OPCODE_CALLS))
        append_call(&line);
    else
        append_operands(&line);
}

void disassemble_function(const Program *program, const Function *function, Text *out)
{
    text_format(out, "%s:\n", function->full_name ? function->full_name : function->name);
    for (int pc = function->first_pc; pc < function->end_pc; pc++) {
        text_format(out, "%5d  ", pc);
        disassemble_instruction(program, pc, out);
        text_append(out, "\n");
    }
}
