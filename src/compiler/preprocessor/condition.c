/* The expressions of #if and #elif, computed in 64 bits as C11 6.10.1 says. */
#include "compiler/preprocessor/internal.h"

typedef struct ConditionValue {
    uint64_t bits;
    bool is_unsigned;
} ConditionValue;

typedef struct ConditionReader {
    Preprocessor *preprocessor;
    const Lexeme *at;
    int depth;
    int unevaluated; /* Above 0 on the side of &&, || or ?: that does not count. */
} ConditionReader;

/* The operand is read unexpanded: `defined N` asks about N, not about what N stands for. */
void evaluate_defined_or_has_include(Preprocessor *preprocessor, Lexeme *lexeme)
{
    Lexemes words = {0};
    Lexeme next = read_unexpanded(preprocessor);
    if (lexeme_is(&next, "(")) {
        while (next = read_unexpanded(preprocessor), next.token.text[0] && !lexeme_is(&next, ")"))
            array_push(&words, next);
    } else {
        array_push(&words, next);
    }
    array_push(&words, lexeme_new(preprocessor, TOKEN_END, "", lexeme->token.span));

    bool answer = false;
    if (next.token.kind == TOKEN_END)
        preprocessor_reject(preprocessor, lexeme, "the line ends before this question does");
    else if (!lexeme_is(lexeme, "defined"))
        answer = header_exists(preprocessor, &words);
    else if (words.count == 2 && words.items[0].token.kind == TOKEN_NAME)
        answer = is_defined(preprocessor, words.items);
    else
        preprocessor_reject(preprocessor, words.items, "'defined' takes the name of one macro");
    *lexeme = lexeme_new(preprocessor, TOKEN_NUMBER, answer ? "1" : "0", lexeme->token.span);
    array_free(&words);
}

static bool accept(ConditionReader *reader, const char *text)
{
    bool found = lexeme_is(reader->at, text);
    reader->at += found;
    return found;
}

static bool descend(ConditionReader *reader)
{
    if (++reader->depth > MAX_CONDITION_DEPTH)
        preprocessor_fail(reader->preprocessor, reader->at->token.span,
                          "this condition is nested deeper than the limit of %d",
                          MAX_CONDITION_DEPTH);
    return !reader->preprocessor->failed;
}

/* A name that is left after expansion is no macro, and counts as 0 [cpp.cond]. */
static ConditionValue read_literal(ConditionReader *reader)
{
    Preprocessor *preprocessor = reader->preprocessor;
    const Lexeme *lexeme = reader->at;
    Number number = {0};
    int64_t character = 0;
    switch (lexeme->token.kind) {
    case TOKEN_NAME: number.integer = lexeme_is(lexeme, "true"); break;
    case TOKEN_NUMBER:
        preprocessor->failed |= !literal_number(&lexeme->token, &number, preprocessor->diagnostics);
        if (number.is_floating)
            preprocessor_reject(preprocessor, lexeme, "#if works with whole numbers only");
        break;
    case TOKEN_CHARACTER:
        preprocessor->failed |=
            !literal_character(&lexeme->token, &character, preprocessor->diagnostics);
        number.integer = (uint64_t)character;
        break;
    default: preprocessor_reject(preprocessor, lexeme, "the condition needs a number here");
    }
    reader->at += lexeme->token.kind != TOKEN_END;
    return (ConditionValue){.bits = number.integer,
                            .is_unsigned = number.has_unsigned_suffix ||
                                           (!character && number.integer > INT64_MAX)};
}

static ConditionValue read_conditional(ConditionReader *reader);

/* unary = ("+" | "-" | "~" | "!") unary | "(" conditional ")" | literal */
static ConditionValue read_unary(ConditionReader *reader)
{
    char first = reader->at->token.text[0];
    if (!first || !strchr("+-~!(", first) || reader->at->token.text[1])
        return read_literal(reader);
    reader->at++;
    ConditionValue value = {0};
    if (descend(reader))
        value = first == '(' ? read_conditional(reader) : read_unary(reader);
    reader->depth--;
    if (first == '(' && !accept(reader, ")"))
        preprocessor_reject(reader->preprocessor, reader->at, "the condition needs a ')' here");
    if (first == '!')
        return (ConditionValue){.bits = !value.bits};
    value.bits = first == '-' ? -value.bits : first == '~' ? ~value.bits : value.bits;
    return value;
}

/* 0 for what is not a binary operator. */
static int precedence_of(const Lexeme *lexeme)
{
    static const char *const levels[][4] = {
        {"||"},
        {"&&"},
        {"|"},
        {"^"},
        {"&"},
        {"==", "!="},
        {"<", ">", "<=", ">="},
        {"<<", ">>"},
        {"+", "-"},
        {"*", "/", "%"},
    };
    for (int level = 0; level < COUNT_OF(levels); level++)
        for (int i = 0; i < COUNT_OF(levels[0]) && levels[level][i]; i++)
            if (lexeme_is(lexeme, levels[level][i]))
                return level + 1;
    return 0;
}

/* C leaves these undefined, and they would crash warpstep itself: by zero, and the lowest number
 * by -1. */
static uint64_t divide(uint64_t a, uint64_t b, bool is_unsigned)
{
    if (!b)
        return 0;
    if (is_unsigned)
        return a / b;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static ConditionValue shift(ConditionValue value, bool goes_left, uint64_t count)
{
    uint64_t fill = !goes_left && !value.is_unsigned && (int64_t)value.bits < 0 ? UINT64_MAX : 0;
    if (count >= 64)
        value.bits = fill;
    else
        value.bits = goes_left ? value.bits << count : ((value.bits ^ fill) >> count) ^ fill;
    return value;
}

static ConditionValue apply(const char *symbol, ConditionValue left, ConditionValue right)
{
    uint64_t a = left.bits, b = right.bits;
    /* One unsigned side makes both unsigned, so `-1 > 0u` holds. */
    bool is_unsigned = left.is_unsigned || right.is_unsigned, is_doubled = symbol[1] == symbol[0];
    bool is_less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    switch (symbol[0]) {
    case '|':
        return is_doubled ? (ConditionValue){.bits = a || b}
                          : (ConditionValue){.bits = a | b, .is_unsigned = is_unsigned};
    case '&':
        return is_doubled ? (ConditionValue){.bits = a && b}
                          : (ConditionValue){.bits = a & b, .is_unsigned = is_unsigned};
    case '^': return (ConditionValue){.bits = a ^ b, .is_unsigned = is_unsigned};
    case '=': return (ConditionValue){.bits = a == b};
    case '!': return (ConditionValue){.bits = a != b};
    case '<':
        return is_doubled ? shift(left, true, b)
                          : (ConditionValue){.bits = a == b ? !!symbol[1] : is_less};
    case '>':
        return is_doubled ? shift(left, false, b)
                          : (ConditionValue){.bits = a == b ? !!symbol[1] : !is_less};
    case '+': return (ConditionValue){.bits = a + b, .is_unsigned = is_unsigned};
    case '-': return (ConditionValue){.bits = a - b, .is_unsigned = is_unsigned};
    case '*': return (ConditionValue){.bits = a * b, .is_unsigned = is_unsigned};
    case '/':
        return (ConditionValue){.bits = divide(a, b, is_unsigned), .is_unsigned = is_unsigned};
    default:
        return (ConditionValue){.bits = a - divide(a, b, is_unsigned) * b,
                                .is_unsigned = is_unsigned};
    }
}

/* binary = unary {operator unary}, taking only operators that bind at least as tightly as given */
static ConditionValue read_binary(ConditionReader *reader, int least_precedence)
{
    ConditionValue left = read_unary(reader);
    while (!reader->preprocessor->failed && precedence_of(reader->at) >= least_precedence) {
        const Lexeme *symbol = reader->at++;
        bool is_decided = lexeme_is(symbol, left.bits ? "||" : "&&");
        reader->unevaluated += is_decided;
        ConditionValue right = read_binary(reader, precedence_of(symbol) + 1);
        reader->unevaluated -= is_decided;
        if (!right.bits && !reader->unevaluated && strchr("/%", symbol->token.text[0]))
            preprocessor_reject(reader->preprocessor, symbol, "the condition divides by zero");
        left = apply(symbol->token.text, left, right);
    }
    return left;
}

static ConditionValue read_branch(ConditionReader *reader, bool is_taken)
{
    reader->unevaluated += !is_taken;
    ConditionValue value = descend(reader) ? read_conditional(reader) : (ConditionValue){0};
    reader->depth--;
    reader->unevaluated -= !is_taken;
    return value;
}

/* conditional = binary ["?" conditional ":" conditional] */
static ConditionValue read_conditional(ConditionReader *reader)
{
    ConditionValue condition = read_binary(reader, 1);
    if (!accept(reader, "?"))
        return condition;
    ConditionValue first = read_branch(reader, condition.bits);
    if (!accept(reader, ":"))
        preprocessor_reject(reader->preprocessor, reader->at, "the condition needs a ':' here");
    ConditionValue second = read_branch(reader, !condition.bits);
    return (ConditionValue){.bits = condition.bits ? first.bits : second.bits,
                            .is_unsigned = first.is_unsigned || second.is_unsigned};
}

bool evaluate_condition(Preprocessor *preprocessor, const Lexemes *line)
{
    Lexemes expanded = {0};
    preprocessor->in_condition = true;
    expand_lexemes(preprocessor, line, &expanded);
    preprocessor->in_condition = false;

    ConditionReader reader = {.preprocessor = preprocessor, .at = expanded.items};
    bool holds = !preprocessor->failed && read_conditional(&reader).bits;
    if (reader.at->token.kind != TOKEN_END)
        preprocessor_reject(preprocessor, reader.at,
                            lexeme_is(reader.at, "=") ? "to compare in a condition, write '=='"
                            : lexeme_is(reader.at, "(")
                                ? "#if knows only macros and numbers: it cannot use sizeof or "
                                  "call a function"
                                : "the condition should end here, or go on with an operator");
    array_free(&expanded);
    return holds;
}
