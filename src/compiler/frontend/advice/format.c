/* Checks the arguments of a printf against its format.
 *
 * A real GPU's printf knows less than the host's, and packs each argument in just its own size.
 * Ours prints what was meant, so a warning says where the hardware would print something else. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/syntax/cursor.h"

/* Beyond this many, a GPU prints stray bytes. */
enum { MAX_DEVICE_VALUES = 32 };

typedef struct FormatSpecifier {
    const char *text; /* From "%" to the letter. */
    char letter;
} FormatSpecifier;

/* The warning for an argument of the wrong kind, or NULL. */
static const char *mismatch(char letter, Type *type)
{
    if (strchr("fFeEgGaA", letter) && !type_is_floating(type))
        return MESSAGE("%%%c prints a float or a double, but '%s' has type '%s'");
    if (strchr("diuxXoc", letter) && (type_is_floating(type) || type->kind == TYPE_POINTER))
        return MESSAGE("%%%c prints an integer, but '%s' has type '%s'");
    if (letter == 's' && type->kind != TYPE_POINTER)
        return MESSAGE("%%%c prints a string, but '%s' has type '%s'");
    return NULL;
}

static const char *written_type(Parser *parser, const Node *argument)
{
    return spell(parser, argument->kind == NODE_CONVERT ? argument->left->type : argument->type);
}

/* As measured with CUDA 13 on compute capability 9.0. */
static void check_for_device(Parser *parser, FormatSpecifier specifier, const Node *argument)
{
    const char *text = specifier.text;
    bool is_wide = type_size(argument->type) == 8;
    if (strpbrk(text, "zjtL'") || strstr(text, "hh") || strstr(text, ".*"))
        parser_warn(
            parser, argument->span,
            "a real GPU's printf does not know %s, and prints wrong values from here on%p", text,
            strpbrk(text, "zjt") ? arena_message(parser->arena, "; write %%l%c", specifier.letter)
                                 : NULL);
    else if (strchr("diuxXo", specifier.letter) && is_wide != (strchr(text, 'l') != NULL))
        parser_warn(parser, argument->span,
                    "'%s' has type '%s', so a real GPU prints wrong values for %s; write %%%s%c",
                    parser_quote(parser, argument->span), written_type(parser, argument), text,
                    is_wide ? "l" : "", specifier.letter);
}

static bool is_in_device_code(const Parser *parser)
{
    const Routine *caller = parser->at.routine;
    return caller && (caller->attributes.is_device || caller->attributes.is_global);
}

static void check_argument(Parser *parser, FormatSpecifier specifier, const Node *argument)
{
    const char *warning = mismatch(specifier.letter, argument->type);
    if (warning)
        parser_warn(parser, argument->span, warning, specifier.letter,
                    parser_quote(parser, argument->span), written_type(parser, argument));
    else if (is_in_device_code(parser))
        check_for_device(parser, specifier, argument);
}

void check_format(Parser *parser, const Routine *routine, const Nodes *arguments)
{
    int next = routine->type->list.count;
    const Node *format = next ? arguments->items[next - 1] : NULL;
    if (!format || routine->attributes.known != KNOWN_PRINTF || format->kind != NODE_ADDRESS ||
        format->left->kind != NODE_STRING)
        return;
    if (is_in_device_code(parser) && arguments->count - next > MAX_DEVICE_VALUES)
        parser_warn(parser, format->span, "a real GPU's printf prints at most %d values",
                    MAX_DEVICE_VALUES);
    /* A "*" for a width or a precision takes an argument of its own. */
    for (const char *text = format->left->text; (text = strchr(text, '%')); text++) {
        const char *start = text;
        for (text++; *text && strchr("-+ #'0123456789.*hlzjtL", *text); text++)
            next += *text == '*';
        if (!*text)
            return;
        if (*text == '%')
            continue;
        if (next >= arguments->count) {
            parser_warn(parser, format->span, "the format asks for more values than are given");
            return;
        }
        FormatSpecifier specifier = {
            .text = arena_substring(parser->arena, start, (size_t)(text + 1 - start)),
            .letter = *text};
        check_argument(parser, specifier, arguments->items[next++]);
    }
}
