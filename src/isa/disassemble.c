/* Instructions as text, with the names of the source wherever an operand has one. */
#include "isa/program.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Longer string literals are cut short, to keep an instruction on one line. */
enum { SHOWN_LITERAL_BYTES = 16 };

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

static void append_immediate(ValueType type, uint64_t bits, Text *out)
{
    bool is_unsigned = !value_is_float(type) && !value_is_signed(type);
    if (is_unsigned && bits >= 1U << 31)
        text_format(out, "0x%" PRIx64, bits);
    else
        value_format(type, bits, out);
}

typedef struct Line {
    const Program *program;
    const Function *function;
    const Instruction *instruction;
    Text *out;
    int fields;
} Line;

static void begin_field(Line *line)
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

static void append_operand(const Line *line, Operand operand, ValueType type)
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

static void append_address(Line *line)
{
    const Instruction *access = line->instruction;
    Operand base = access->operands[0];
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
        append_operand(line, base, instruction_operand_type(access, 0));
        append_offset(access->offset, line->out);
    }
    text_append(line->out, "]");
}

static void append_results(Line *line)
{
    const Instruction *instruction = line->instruction;
    bool is_vector = instruction->count > 1 && instruction->op != OP_STORE;
    if (!is_vector && instruction->results[0] == NONE)
        return;
    begin_field(line);
    text_append(line->out, is_vector ? "{" : "");
    for (int i = 0; i < instruction->count; i++) {
        text_append(line->out, i ? ", " : "");
        if (instruction->results[i] == NONE)
            text_append(line->out, "_");
        else
            append_register(instruction->results[i], instruction_result_type(instruction),
                            line->out);
    }
    text_append(line->out, is_vector ? "}" : "");
}

static void append_operands(Line *line)
{
    const Instruction *instruction = line->instruction;
    bool is_vector = instruction->count > 1 && instruction->op == OP_STORE;
    int first = 0;
    if (instruction_is_access(instruction)) {
        append_address(line);
        first = 1;
    }
    for (int i = first; i < MAX_OPERANDS; i++) {
        if (instruction->operands[i].kind == OPERAND_NONE)
            continue;
        begin_field(line);
        text_append(line->out, is_vector && i == first ? "{" : "");
        append_operand(line, instruction->operands[i], instruction_operand_type(instruction, i));
    }
    text_append(line->out, is_vector ? "}" : "");
}

static void append_call(Line *line)
{
    const Instruction *call = line->instruction;
    begin_field(line);
    if (call->op == OP_TRAP)
        text_append(line->out, line->program->services.items[call->target]);
    else if (call->target != NONE)
        text_append(line->out, line->program->functions.items[call->target].name);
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
    const Instruction *instruction = &program->code.items[pc];
    Line line = {program, program_function_at(program, pc), instruction, out};
    if (instruction->guard != NONE)
        text_format(out, "@%sr%d ", instruction->guard_negated ? "!" : "", instruction->guard);
    instruction_format_mnemonic(instruction, out);
    append_results(&line);
    if (instruction->op == OP_BRANCH)
        text_format(out, " %d", instruction->target);
    else if (instruction->op == OP_CALL || instruction->op == OP_TRAP)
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
