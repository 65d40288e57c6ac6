/* Turns the lists in opcode.h and value_type.h into tables. */
#include "isa/opcode.h"
#include "isa/value_type.h"

/* VALUE_NONE's row is all zeros. */
#define TYPE_ROW(name, spelling, bits, how, in_register)                  \
    [VALUE_##name] = {.bytes = (bits) / 8,                                \
                      .registers = DIVIDE_UP((bits) / 8, REGISTER_BYTES), \
                      .encoding = ENCODING_##how,                         \
                      .widened = VALUE_##in_register},

const ValueProperties value_properties[] = {VALUE_TYPES(TYPE_ROW)};

/* The rows leave out the prefix, so that each fits on a line. */
enum {
    COMMUTES = OPCODE_COMMUTES,
    COMMUTES_IF_INTEGER = OPCODE_COMMUTES_IF_INTEGER,
    IGNORES_SIGN = OPCODE_IGNORES_SIGN,
    BITWISE = OPCODE_BITWISE,
    MULTIPLIES = OPCODE_MULTIPLIES,
    DIVIDES = OPCODE_DIVIDES,
    READS_A = OPCODE_READS_A,
    WRITES_A = OPCODE_WRITES_A,
    READS_B = OPCODE_READS_B,
    SAMPLES = OPCODE_SAMPLES,
    ONLY_GIVES = OPCODE_ONLY_GIVES,
    OPTIONAL_RESULT = OPCODE_OPTIONAL_RESULT,
    COLLECTIVE = OPCODE_COLLECTIVE,
    ORDERS_MEMORY = OPCODE_ORDERS_MEMORY,
    CALLS = OPCODE_CALLS,
    ENDS_BLOCK = OPCODE_ENDS_BLOCK,
};

#define ARITHMETIC_ROW(name, mnemonic, variants, result, properties) \
    [OP_##name] = {.flags = OPCODE_ARITHMETIC | (properties), .gives = GIVES_##result},
#define STATEFUL_ROW(name, mnemonic, variants, result, properties) \
    [OP_##name] = {.flags = (properties), .gives = GIVES_##result},
#define IR_ROW(name, mnemonic, variants, result, properties) \
    [OP_##name] = {.flags = OPCODE_IR_ONLY | (properties), .gives = GIVES_##result},

const OpcodeProperties opcode_properties[] = {
    ARITHMETIC_OPCODES(ARITHMETIC_ROW) STATEFUL_OPCODES(STATEFUL_ROW) IR_OPCODES(IR_ROW)};
