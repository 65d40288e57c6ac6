/* Works out the likely slip from Lua's message and the text around its line. */
#include "lesson/lua/syntax.h"

#include "base/characters.h"
#include "base/utf8.h"

#include <string.h>

/* A habit from another language: Lua's message ends with `near`, and the line holds `word`. */
typedef struct {
    const char *near, *word, *advice;
} Habit;

static const Habit habits[] = {
    {"near '!'", "!=", MESSAGE("Lua writes != as ~=")},
    {"near '!'", "!", MESSAGE("Lua writes ! as 'not'")},
    {"near '&'", "&&", MESSAGE("Lua writes && as 'and'")},
    {"near '|'", "||", MESSAGE("Lua writes || as 'or'")},
    {"near '+'", "+=", MESSAGE("Lua has no +=: write x = x + 1")},
    {"near '+'", "++", MESSAGE("Lua has no ++: write x = x + 1")},
    {"near '//'", "//", MESSAGE("outside the CUDA code, a comment starts with --")},
    {"near '/'", "/*", MESSAGE("outside the CUDA code, a comment starts with --")},
    {"near '*'", "/*", MESSAGE("outside the CUDA code, a comment starts with --")},
    {"symbol near '['", "[", MESSAGE("a list goes in braces: { \"a\", \"b\" }")},
    {"'then' expected near '='", "if", MESSAGE("to compare, write ==")},
    {"'end' expected near '='", "return", MESSAGE("to compare, write ==")},
    {"syntax error near '=='", "==", MESSAGE("a function gives its result with 'return'")},
    {"syntax error near '>='", ">=", MESSAGE("a function gives its result with 'return'")},
    {"syntax error near '<='", "<=", MESSAGE("a function gives its result with 'return'")},
    {"syntax error near '>'", ">", MESSAGE("a function gives its result with 'return'")},
    {"syntax error near '<'", "<", MESSAGE("a function gives its result with 'return'")},
};

static bool line_holds(const Source *source, int number, const char *word)
{
    int length;
    const char *line = source_line(source, number, &length), *found = strstr(line, word);
    return found && found < line + length;
}

/* Whether the line's brackets pair up and end in "]]", as in a[b[i]]. */
static bool has_nested_index(const char *line, int length)
{
    int depth = 0;
    for (int i = 0; i + 1 < length; i++) {
        if (line[i] == '[' && line[i + 1] == '[')
            return false;
        if (depth >= 2 && line[i] == ']' && line[i + 1] == ']')
            return true;
        depth += (line[i] == '[') - (line[i] == ']');
    }
    return false;
}

/* C's a[b[i]] ends a Lua string in mid-line, and Lua then complains about something else. */
static int line_with_nested_index(const Source *source)
{
    bool in_code = false;
    for (int number = 1, length; number <= source_line_count(source); number++) {
        const char *line = source_line(source, number, &length);
        if (in_code && has_nested_index(line, length))
            return number;
        if (length >= 2 && (line[length - 1] == '[' || strncmp(line, "]]", 2) == 0))
            in_code = strncmp(line + length - 2, "[[", 2) == 0;
    }
    return 0;
}

/* The line's last character outside a comment, or '\0' if it has none. */
static char last_character(const Source *source, int number)
{
    int length;
    const char *line = source_line(source, number, &length);
    char last = '\0';
    bool in_string = false;
    for (int i = 0; i < length && (in_string || strncmp(line + i, "--", 2) != 0); i++) {
        in_string ^= line[i] == '"';
        last = strchr(" \t\r", line[i]) ? last : line[i];
    }
    return last;
}

/* Lua notices a missing comma only at the next field, which is usually on a later line. */
static int line_without_comma(const Source *source, int line)
{
    while (--line > 0 && !last_character(source, line))
        continue;
    return line > 0 && !strchr(",;{(=", last_character(source, line)) ? line : 0;
}

static Slip slip_at(Arena *arena, int line, const char *word, const char *advice, ...)
{
    va_list arguments;
    va_start(arguments, advice);
    Slip slip = {
        .advice = arena_message_list(arena, advice, arguments), .line = line, .word = word};
    va_end(arguments);
    return slip;
}

Slip syntax_find_slip(Arena *arena, const Source *source, int line, const char *message)
{
    int nested = line_with_nested_index(source);
    if (nested)
        return slip_at(
            arena, nested, "]]",
            MESSAGE(
                "this ']]' ends the Lua string: write '] ]', or put the code between [=[ and ]=]"));
    if (line == 0)
        return (Slip){0};
    for (int i = 0; i < COUNT_OF(habits); i++)
        if (string_ends_with(message, habits[i].near) && line_holds(source, line, habits[i].word))
            return slip_at(arena, line, habits[i].word, habits[i].advice);
    if (string_starts_with(message, "unfinished string") && line_holds(source, line, "”"))
        return slip_at(
            arena, line, "”",
            MESSAGE("this text has no closing quote: ” is a curly quote; type \" instead"));
    if (string_starts_with(message, "unfinished string"))
        return slip_at(
            arena, line, NULL,
            MESSAGE(
                "this text has no closing quote; text of several lines goes between [[ and ]]"));
    if (string_starts_with(message, "<name> expected") && line_holds(source, line, ": "))
        return slip_at(arena, line, ":", MESSAGE("a field is written name = value"));
    if (string_starts_with(message, "unexpected symbol near <eof>"))
        return slip_at(arena, source_line_count(source), NULL,
                       MESSAGE("the file ends too early: is a closing } missing?"));
    if (!string_starts_with(message, "'}' expected") || string_ends_with(message, "<eof>"))
        return (Slip){0};
    int above = line_without_comma(source, line);
    if (above)
        return slip_at(arena, above, NULL, MESSAGE("a comma is missing at the end of this line"));
    return slip_at(arena, line, NULL,
                   MESSAGE("a comma, a quote or a closing } is missing in this line"));
}

/* Past the [[ ]] or [=[ ]=] that opens at `at`; NULL if none opens there. */
static char *after_long_bracket(char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return at;
}

/* Past the comment or string that starts at `at`; NULL if none does. */
static char *after_words(char *at)
{
    bool is_comment = at[0] == '-' && at[1] == '-';
    char *end = after_long_bracket(is_comment ? at + 2 : at), quote = *at;
    if (end || is_comment)
        return end ? end : at + strcspn(at, "\n");
    if (quote != '"' && quote != '\'')
        return NULL;
    for (at++; *at && *at != quote && *at != '\n'; at++) {
        bool skips_spaces = at[0] == '\\' && at[1] == 'z';
        at += at[0] == '\\' && at[1];
        at += skips_spaces ? strspn(at + 1, " \t\n") : 0;
    }
    return at + (*at == quote);
}

static Slip describe_stray(Arena *arena, const char *text, const char *at)
{
    const char *next = at;
    uint32_t character = utf8_next(&next);
    Slip slip = {.line = 1, .word = arena_substring(arena, at, (size_t)(next - at))};
    for (; text < at; text++)
        slip.line += *text == '\n';
    if (character_replacement(character))
        slip.advice = character_advice(arena, character);
    else if (character_is_control(character))
        slip.advice = arena_message(
            arena, "there is an invisible character (U+%04X) here; delete it", character);
    else
        slip.advice = arena_message(arena, "'%s' has no meaning in Lua outside quotes or a comment",
                                    slip.word);
    return slip;
}

const char *syntax_tidy(Arena *arena, const Source *source, Slip *stray)
{
    char *text = arena_string(arena, source->text);
    for (char *at = text, *end; *at && !stray->advice; at = end) {
        end = after_words(at);
        if (end)
            continue;
        const char *next = at;
        uint32_t character = utf8_next(&next);
        end = at + (next - at);
        if (character_is_blank(character))
            memset(at, ' ', (size_t)(end - at));
        else if (character >= 0x80 || (character_is_control(character) && character != '\n'))
            *stray = describe_stray(arena, text, at);
    }
    return text;
}
