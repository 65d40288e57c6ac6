/* An instruction's mnemonic, in both directions. As in PTX it is words joined by dots, always in
 * this order: opcode, volatile, a space for each access, scope, variant, vector, type, from, exact.
 */
#include "isa/arithmetic.h"
#include "isa/math.h"

typedef struct WordChoices {
    const char *const *items;
    int count;
} WordChoices;

#define CHOICES(array) ((WordChoices){array, COUNT_OF(array)})
#define SPELLING(name, ...) FIRST_OF(__VA_ARGS__, unused),
#define FIRST_OF(first, ...) first
/* The variants of an opcode that has none: one, which takes no word. */
#define PLAIN(X) X(ONLY, "")

static const char *const opcode_words[] = {OPCODES(SPELLING)};
static const char *const type_words[] = {[VALUE_NONE] = "", VALUE_TYPES(SPELLING)};
static const char *const space_words[] = {SPACES(SPELLING)};
static const char *const scope_words[] = {
    [ATOMIC_SCOPE_DEVICE] = "", [ATOMIC_SCOPE_BLOCK] = "block", [ATOMIC_SCOPE_SYSTEM] = "system"};
static const char *const vector_words[1 + MAX_VECTOR] = {"", "", "v2", "v3", "v4"};

#define X(name, mnemonic, variants, ...) \
    static const char *const variants_of_##name[] = {variants(SPELLING)};
OPCODES(X)
#undef X

static const WordChoices variant_words[] = {
#define X(name, ...) {variants_of_##name, COUNT_OF(variants_of_##name)},
    OPCODES(X)
#undef X
};

static bool has_variants(Opcode op)
{
    return *variant_words[op].items[0];
}

/* Takes the longest of `words` that fills the text up to a dot or its end, and gives its index. */
static int take_word(const char **cursor, WordChoices words)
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

static int take_word_or(const char **cursor, WordChoices words, int otherwise)
{
    int found = take_word(cursor, words);
    return found == NONE ? otherwise : found;
}

bool instruction_parse_mnemonic(Instruction *instruction, const char *mnemonic)
{
    static const char *const volatile_word[] = {"volatile"}, *const exact_word[] = {"exact"};
    const char *cursor = mnemonic;
    int op = take_word(&cursor, CHOICES(opcode_words));
    if (op == NONE || opcode_has(op, OPCODE_IR_ONLY))
        return false;
    instruction->op = op;
    instruction->is_volatile = take_word(&cursor, CHOICES(volatile_word)) != NONE;
    for (int i = 0; i < MAXIMUM(instruction_access_count(instruction), 1); i++)
        instruction->accesses[i].space = take_word_or(&cursor, CHOICES(space_words), SPACE_GENERIC);
    if (op == OP_ATOMIC)
        instruction->scope = take_word_or(&cursor, CHOICES(scope_words), ATOMIC_SCOPE_DEVICE);
    /* A variant must be spelled out, except that a plain "tex" fetches by index. */
    int otherwise = op == OP_TEXTURE || !has_variants(op) ? 0 : NONE;
    instruction->variant = take_word_or(&cursor, variant_words[op], otherwise);
    instruction->count = take_word_or(&cursor, CHOICES(vector_words), 1);
    instruction->type = take_word_or(&cursor, CHOICES(type_words), VALUE_NONE);
    instruction->from = take_word_or(&cursor, CHOICES(type_words), VALUE_NONE);
    instruction->is_exact = take_word(&cursor, CHOICES(exact_word)) != NONE;
    if (*cursor || instruction->variant == NONE ||
        (op == OP_CONVERT) != (instruction->from != VALUE_NONE))
        return false;
    return !instruction_is_arithmetic(instruction) || arithmetic_is_defined(instruction);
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
    if (instruction_is_access(instruction) && instruction->is_volatile)
        append_word(out, "volatile");
    for (int i = 0; i < instruction_access_count(instruction); i++)
        append_word(out, space_words[instruction->accesses[i].space]);
    append_word(out, scope_words[instruction->scope]);
    if (has_variants(op))
        append_word(out, variant_words[op].items[instruction->variant]);
    /* Without a type, the count is of bytes. */
    if (instruction->type != VALUE_NONE) {
        assert(instruction->count <= MAX_VECTOR);
        append_word(out, vector_words[instruction->count]);
    }
    if (!opcode_has(op, OPCODE_CALLS | OPCODE_ENDS_BLOCK))
        append_word(out, type_words[instruction->type]);
    if (op == OP_CONVERT)
        append_word(out, type_words[instruction->from]);
    append_word(out, instruction->is_exact ? "exact" : "");
}
