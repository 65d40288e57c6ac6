/* CUDA's keywords, alignment, and the attributes that bind our headers to the machine. */
#include "compiler/ast/span.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/declaration.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"

/* The largest that CUDA's allocations and shared memory can honour. */
enum { MAX_ALIGNMENT = 4096 };
/* What gcc gives for a bare `aligned` on x86-64. */
enum { DEFAULT_ALIGNMENT = 16 };

static void parse_alignment(Parser *parser, Attributes *attributes)
{
    Span span = here(parser);
    int64_t alignment = parser_at_type(parser) ? type_alignment(parse_type(parser))
                                               : parse_integer_constant(parser, "an alignment");
    if (alignment < 1 || alignment > MAX_ALIGNMENT || (alignment & (alignment - 1)))
        parser_fail(parser, span, "an alignment must be a power of two, at most %d", MAX_ALIGNMENT);
    attributes->alignment = MAXIMUM(attributes->alignment, (int)alignment);
}

/* Refuses one that would change what the program does; `name` has no underscores around it. */
static void check_attribute(Parser *parser, const char *name, Span span)
{
    /* These act though nothing names them, so passing over their declarations will not do. */
    if (words_include("constructor destructor init_priority", name))
        parser_limit(parser, span, "the attribute '%s' is not supported", name);
    if (words_include("vector_size ext_vector_type cleanup mode alias ifunc weakref ms_struct "
                      "scalar_storage_order transparent_union no_unique_address",
                      name))
        parser_unsupported(parser, span,
                           arena_format(parser->arena, "the attribute '%s' is", name));
}

/* The inside of __attribute__((...)) or [[...]]. Those that change no result are ignored. */
static void parse_attribute_list(Parser *parser, Attributes *attributes, const char *closer)
{
    while (!take(parser, closer)) {
        if (parser->at.token->kind == TOKEN_END)
            parser_expected(parser, arena_format(parser->arena, "'%s'", closer));
        const Token *word = parser_advance(parser);
        const char *name = word->text;
        if (strlen(name) > 4 && string_starts_with(name, "__") && string_ends_with(name, "__"))
            name = arena_substring(parser->arena, name + 2, strlen(name) - 4);
        check_attribute(parser, name, word->span);
        attributes->is_packed |= string_equal(name, "packed");
        attributes->is_forced_inline |= string_equal(name, "always_inline");
        attributes->is_never_inline |= string_equal(name, "noinline");
        if (string_equal(name, "aligned") && !at(parser, "(")) {
            attributes->alignment = MAXIMUM(attributes->alignment, DEFAULT_ALIGNMENT);
        } else if (string_equal(name, "aligned") && !parser->at.in_pattern && take(parser, "(")) {
            parse_alignment(parser, attributes);
            parser_expect(parser, ")");
        } else if (string_equal(name, "deprecated") && take(parser, "(")) {
            attributes->deprecated = parse_string(parser, NULL);
            parser_expect(parser, ")");
        } else if (at(parser, "(")) {
            parser->at.token = token_after_group(parser, parser->at.token);
        }
    }
}

static int parse_bound(Parser *parser)
{
    int64_t bound = parse_integer_constant(parser, "a launch bound");
    return (int)CLAMP(bound, 0, INT32_MAX);
}

static void parse_attribute_arguments(Parser *parser, const Token *word, Attributes *attributes)
{
    attributes->is_trap |= token_is(word, "__trap__");
    if (token_is(word, "__trap__") && !at(parser, "("))
        return;
    if (parser->at.in_pattern && at(parser, "(") && peek(parser)->kind != TOKEN_STRING) {
        parser->at.token = token_after_group(parser, parser->at.token);
        return;
    }
    parser_expect(parser, "(");
    if (token_is(word, "__attribute__")) {
        parser_expect(parser, "(");
        parse_attribute_list(parser, attributes, ")");
    } else if (token_is(word, "__launch_bounds__")) {
        attributes->max_threads = parse_bound(parser);
        if (take(parser, ","))
            attributes->least_blocks = parse_bound(parser);
        if (at(parser, ","))
            parser_unsupported(parser, here(parser), "thread block clusters are");
    } else if (strstr(word->text, "align")) {
        parse_alignment(parser, attributes);
    } else if (!span_is_system(word->span)) {
        parser_fail(parser, word->span, "'%s' is only for warpstep's own headers", word->text);
    } else {
        const char **text = token_is(word, "__instruction__") ? &attributes->instruction
                            : token_is(word, "__trap__")      ? &attributes->service
                            : token_is(word, "__special__")   ? &attributes->special
                                                              : &attributes->unsupported;
        *text = parse_string(parser, NULL);
    }
    parser_expect(parser, ")");
}

static bool at_standard_attribute(const Parser *parser)
{
    return at(parser, "[") && token_is(peek(parser), "[");
}

void parse_attributes(Parser *parser, Attributes *attributes)
{
    for (;;) {
        const Keyword *keyword = keyword_of(parser, parser->at.token);
        if (at_standard_attribute(parser)) {
            parser->at.token += 2;
            parse_attribute_list(parser, attributes, "]");
            parser_expect(parser, "]");
        } else if (!keyword || keyword->kind != KEYWORD_ATTRIBUTE) {
            return;
        } else if (keyword->value == NONE) {
            parse_attribute_arguments(parser, parser_advance(parser), attributes);
        } else {
            *((bool *)attributes + keyword->value) = true;
            parser_advance(parser);
        }
    }
}
