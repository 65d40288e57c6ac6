/* The types of an instruction's operands, and its mnemonic in both directions. */
#include "isa/instruction.h"

#include "isa/math.h"

#define TEXT(name, text) text,
#define MATH_TEXT(name, text, ...) text,
#define TYPE_TEXT(name, text, bytes) text,

typedef struct Words {
    const char *const *items;
    int count;
} Words;

#define WORDS(array) ((Words){array, COUNT_OF(array)})

static const char *const opcode_words[] = {OPCODES(TEXT)};
static const char *const type_words[] = {VALUE_TYPES(TYPE_TEXT)};
static const char *const space_words[] = {SPACES(TEXT)};
static const char *const vector_words[] = {"", "", "v2", "v3", "v4"};

static Words variant_words(Opcode op)
{
    static const char *const comparisons[] = {COMPARISONS(TEXT)};
    static const char *const functions[] = {MATH_FUNCTIONS(MATH_TEXT)};
    static const char *const atomics[] = {ATOMICS(TEXT)};
    static const char *const dimensions[] = {"index", "1d", "2d", "3d"};
    static const char *const shuffles[] = {SHUFFLES(TEXT)};
    static const char *const votes[] = {VOTES(TEXT)};
    static const char *const barriers[] = {BARRIERS(TEXT)};
    static const char *const fences[] = {FENCES(TEXT)};
    switch (op) {
    case OP_COMPARE: return WORDS(comparisons);
    case OP_MATH: return WORDS(functions);
    case OP_ATOMIC: return WORDS(atomics);
    case OP_TEXTURE: return WORDS(dimensions);
    case OP_SHUFFLE: return WORDS(shuffles);
    case OP_VOTE: return WORDS(votes);
    case OP_BARRIER: return WORDS(barriers);
    case OP_FENCE: return WORDS(fences);
    default: return (Words){0};
    }
}

Instruction instruction_new(Opcode op, ValueType type, Span span)
{
    return (Instruction){.op = op,
                         .type = type,
                         .results = {NONE, NONE, NONE, NONE},
                         .guard = NONE,
                         .count = 1,
                         .offset_symbol = NONE,
                         .target = NONE,
                         .span = span,
                         .site = NONE,
                         .variable = NONE};
}

const char *special_name(Special special)
{
#define X(name, text) text,
    static const char *const names[] = { SPECIALS(X) };
#undef X
    return names[special];
}

int value_bytes(ValueType type)
{
#define X(name, text, bytes) bytes,
    static const int sizes[] = { VALUE_TYPES(X) };
#undef X
    return sizes[type];
}

ValueType value_widened(ValueType type)
{
    if (type == VALUE_NONE || value_bytes(type) >= 4)
        return type;
    return value_is_signed(type) ? VALUE_S32 : VALUE_U32;
}

int value_registers(ValueType type)
{
    return DIVIDE_UP(value_bytes(type), 4);
}

bool value_is_float(ValueType type)
{
    return type == VALUE_F32 || type == VALUE_F64;
}

bool value_is_signed(ValueType type)
{
    return type == VALUE_S8 || type == VALUE_S16 || type == VALUE_S32 || type == VALUE_S64;
}

ValueType instruction_result_type(const Instruction *instruction)
{
    switch (instruction->op) {
    case OP_MULTIPLY_ADD_WIDE: return value_is_signed(instruction->type) ? VALUE_S64 : VALUE_U64;
    case OP_COUNT_BITS:
    case OP_LEADING_ZEROS:
    case OP_COMPARE:
    case OP_BARRIER: return VALUE_U32;
    case OP_VOTE: return VALUE_U64;
    case OP_STORE:
    case OP_WARP_BARRIER:
    case OP_FENCE:
    case OP_BRANCH:
    case OP_RETURN: return VALUE_NONE;
    default: return instruction->type;
    }
}

static ValueType address_type(Space space)
{
    bool is_wide = space == SPACE_GENERIC || space == SPACE_GLOBAL || space == SPACE_HOST;
    return is_wide ? VALUE_U64 : VALUE_U32;
}

ValueType instruction_operand_type(const Instruction *instruction, int operand)
{
    ValueType type = instruction->type;
    switch (instruction->op) {
    case OP_CONVERT: return instruction->from;
    case OP_SELECT: return operand == 2 ? VALUE_U32 : type;
    case OP_MULTIPLY_ADD_WIDE: return operand == 2 ? instruction_result_type(instruction) : type;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return operand == 1 ? VALUE_U32 : type;
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC: return operand == 0 ? address_type(instruction->space) : type;
    case OP_TEXTURE: return operand == 0 ? VALUE_U64 : instruction->variant ? VALUE_F32 : VALUE_S32;
    case OP_SHUFFLE: return operand == 0 ? VALUE_U64 : operand == 1 ? type : VALUE_S32;
    case OP_VOTE: return operand == 0 ? VALUE_U64 : type == VALUE_NONE ? VALUE_U32 : type;
    case OP_BARRIER: return VALUE_U32;
    case OP_WARP_BARRIER:
    case OP_CALL: return VALUE_U64;
    default: return type;
    }
}

/* Takes the longest of `words` that fills the text up to a dot or its end, and gives its index. */
static int take_word(const char **cursor, Words words)
{
    int found = NONE;
    size_t longest = 0;
    for (int i = 0; i < words.count; i++) {
        size_t length = strlen(words.items[i]);
        if (length > longest && string_starts_with(*cursor, words.items[i]) &&
            ((*cursor)[length] == '.' || !(*cursor)[length])) {
            found = i;
            longest = length;
        }
    }
    if (found != NONE)
        *cursor += longest + ((*cursor)[longest] == '.' && (*cursor)[longest + 1]);
    return found;
}

static int take_word_or(const char **cursor, Words words, int otherwise)
{
    int found = take_word(cursor, words);
    return found == NONE ? otherwise : found;
}

bool instruction_parse_mnemonic(Instruction *instruction, const char *mnemonic)
{
    static const char *const volatile_word[] = {"volatile"}, *const exact_word[] = {"exact"};
    const char *cursor = mnemonic;
    int op = take_word(&cursor, WORDS(opcode_words));
    if (op == NONE)
        return false;
    instruction->op = op;
    instruction->is_volatile = take_word(&cursor, WORDS(volatile_word)) != NONE;
    instruction->space = take_word_or(&cursor, WORDS(space_words), SPACE_GENERIC);
    int otherwise = op == OP_TEXTURE || !variant_words(op).count ? 0 : NONE;
    instruction->variant = take_word_or(&cursor, variant_words(op), otherwise);
    instruction->count = take_word_or(&cursor, WORDS(vector_words), 1);
    instruction->type = take_word_or(&cursor, WORDS(type_words), VALUE_NONE);
    instruction->from = take_word_or(&cursor, WORDS(type_words), VALUE_NONE);
    instruction->is_exact = take_word(&cursor, WORDS(exact_word)) != NONE;
    return !*cursor && instruction->variant != NONE &&
           (op == OP_CONVERT) == (instruction->from != VALUE_NONE);
}

static void append_word(Text *out, const char *word)
{
    if (*word)
        text_format(out, ".%s", word);
}

void instruction_format_mnemonic(const Instruction *instruction, Text *out)
{
    Opcode op = instruction->op;
    text_append(out, opcode_words[op]);
    if (instruction_is_access(instruction)) {
        append_word(out, instruction->is_volatile ? "volatile" : "");
        append_word(out, space_words[instruction->space]);
    }
    if (variant_words(op).count)
        append_word(out, variant_words(op).items[instruction->variant]);
    append_word(out, vector_words[instruction->count]);
    if (op != OP_CALL && op != OP_TRAP && op != OP_RETURN)
        append_word(out, type_words[instruction->type]);
    if (op == OP_CONVERT)
        append_word(out, type_words[instruction->from]);
    append_word(out, instruction->is_exact ? "exact" : "");
}

bool instruction_is_access(const Instruction *instruction)
{
    Opcode op = instruction->op;
    return op == OP_LOAD || op == OP_STORE || op == OP_ATOMIC;
}
