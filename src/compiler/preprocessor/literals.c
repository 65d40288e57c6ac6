/* The values of numbers, characters and strings. */
#include "base/utf8.h"
#include "compiler/preprocessor/preprocessor.h"

#include <ctype.h>
#include <locale.h>

enum { NOT_A_DIGIT = 99, LAST_CODE_POINT = 0x10ffff };

static int digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return isxdigit((unsigned char)c) ? tolower(c) - 'a' + 10 : NOT_A_DIGIT;
}

static bool reject_number(const Token *token, const char *rest, Diagnostics *diagnostics)
{
    if (words_include("ns us ms s min h _*", rest)) {
        report_error(diagnostics, token->span,
                     "user-defined literals, such as '%s', are not supported", token->text);
        return false;
    }
    bool looks_like_name = strlen(rest) > 1 && isalpha((unsigned char)*rest);
    report_error(diagnostics, token->span,
                 looks_like_name
                     ? "'%s' is not a valid number, and a name cannot begin with a digit"
                 : tolower(*rest) == 'f'
                     ? "'%s' is not a valid number: a float needs a decimal point, as in 2.0f"
                 : isdigit((unsigned char)*rest)
                     ? "'%s' is not a valid number in its base: a leading 0 means octal"
                     : "'%s' is not a valid number",
                 token->text);
    return false;
}

/* A float is rounded once, from its digits. By way of a double it could be rounded twice. */
static bool read_floating(const Token *token, Number *number, Diagnostics *diagnostics)
{
    /* strtod() expects the decimal point of the user's locale. */
    Text digits = {0};
    for (const char *c = token->text; *c; c++) {
        if (*c == '.')
            text_append(&digits, localeconv()->decimal_point);
        else if (*c != '\'')
            text_append_bytes(&digits, c, 1);
    }
    char *suffix;
    number->floating = strtod(text_string(&digits), &suffix);
    number->has_float_suffix = *suffix == 'f' || *suffix == 'F';
    number->long_suffixes = *suffix == 'l' || *suffix == 'L';
    if (number->has_float_suffix)
        number->floating = strtof(text_string(&digits), NULL);
    bool is_valid = !suffix[number->has_float_suffix + number->long_suffixes] ||
                    reject_number(token, "", diagnostics);
    text_free(&digits);
    return is_valid;
}

/* Returns what is left after u, l and ll, in either order. */
static const char *read_integer_suffix(const char *suffix, Number *number)
{
    for (;;) {
        if (tolower((unsigned char)*suffix) == 'u' && !number->has_unsigned_suffix) {
            number->has_unsigned_suffix = true;
            suffix++;
        } else if (tolower((unsigned char)*suffix) == 'l' && !number->long_suffixes) {
            number->long_suffixes = 1 + (suffix[1] == suffix[0]);
            suffix += number->long_suffixes;
        } else {
            return suffix;
        }
    }
}

static bool read_integer(const Token *token, int base, Number *number, Diagnostics *diagnostics)
{
    const char *first = token->text + (base == 16 || base == 2 ? 2 : 0), *at = first;
    for (; *at == '\'' || digit_value(*at) < base; at++) {
        if (*at != '\'' &&
            (__builtin_mul_overflow(number->integer, base, &number->integer) ||
             __builtin_add_overflow(number->integer, digit_value(*at), &number->integer))) {
            report_error(diagnostics, token->span, "this number does not fit in 64 bits");
            return false;
        }
    }
    return (at > first && !*read_integer_suffix(at, number)) ||
           reject_number(token, at, diagnostics);
}

bool literal_number(const Token *token, Number *number, Diagnostics *diagnostics)
{
    const char *text = token->text;
    int base = 10;
    if (text[0] == '0')
        base = tolower(text[1]) == 'x' ? 16 : tolower(text[1]) == 'b' ? 2 : 8;
    *number = (Number){.is_floating = strpbrk(text, base == 16 ? ".pP" : ".eE")};
    number->is_decimal = base == 10;
    return number->is_floating ? read_floating(token, number, diagnostics)
                               : read_integer(token, base, number, diagnostics);
}

/* Reads up to `most` digits, and says how many there were. Stops growing once it is too large. */
static int read_digits(const char **cursor, int base, int most, uint32_t *value)
{
    int count = 0;
    for (*value = 0; count < most && digit_value(**cursor) < base; count++, ++*cursor)
        if (*value <= LAST_CODE_POINT)
            *value = *value * base + digit_value(**cursor);
    return count;
}

/* *cursor is just after the backslash. Returns NULL, or what is wrong. */
static const Message *read_escape(Arena *arena, const char **cursor, Text *bytes)
{
    static const char letters[] = "abefnrtv", meanings[] = "\a\b\033\f\n\r\t\v";
    uint32_t value;
    if (!read_digits(cursor, 8, 3, &value)) {
        char letter = *(*cursor)++;
        if (letter == 'u' || letter == 'U') {
            int count = letter == 'u' ? 4 : 8;
            if (read_digits(cursor, 16, count, &value) != count || value > LAST_CODE_POINT ||
                !value)
                return arena_message(arena,
                                     "\\u needs the 4 hex digits of a character, and \\U needs 8");
            text_append_character(bytes, value);
            return NULL;
        }
        const char *known = strchr(letters, letter);
        value = (uint8_t)(known ? meanings[known - letters] : letter);
        if (letter == 'x' && !read_digits(cursor, 16, INT32_MAX, &value))
            return arena_message(arena, "\\x needs hex digits after it");
    }
    text_append_bytes(bytes, &(uint8_t){(uint8_t)value}, 1);
    return value > UINT8_MAX ? arena_message(arena, "an escape here is too large for a char")
                             : NULL;
}

static const Message *read_quoted(Arena *arena, const char *text, Text *bytes)
{
    const char *at = text + (string_starts_with(text, "u8") ? 2 : 0);
    const char *end = text + strlen(text) - 1;
    if (*at == 'R') {
        const char *open = strchr(at, '(');
        ptrdiff_t delimiter = open - (at + 2);
        text_append_bytes(bytes, open + 1, (size_t)(end - delimiter - 1 - (open + 1)));
        return NULL;
    }
    if (*at != '"' && *at != '\'')
        return arena_message(arena, "wide characters and strings are not supported");
    const Message *problem = NULL;
    for (at++; at < end && !problem;) {
        if (*at++ == '\\')
            problem = read_escape(arena, &at, bytes);
        else
            text_append_bytes(bytes, at - 1, 1);
    }
    return problem;
}

bool literal_string(const Token *token, Text *bytes, Diagnostics *diagnostics)
{
    const Message *problem = read_quoted(&diagnostics->arena, token->text, bytes);
    if (problem)
        report_error(diagnostics, token->span, "%p", problem);
    return !problem;
}

bool literal_character(const Token *token, int64_t *value, Diagnostics *diagnostics)
{
    Text bytes = {0};
    bool is_valid = literal_string(token, &bytes, diagnostics);
    if (is_valid && bytes.length != 1) {
        report_error(diagnostics, token->span,
                     "single quotes hold exactly one char; a string needs double quotes");
        is_valid = false;
    }
    *value = is_valid ? ((uint8_t)bytes.bytes[0] ^ 0x80) - 0x80 : 0; /* char is signed. */
    text_free(&bytes);
    return is_valid;
}
