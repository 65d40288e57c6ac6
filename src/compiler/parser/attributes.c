/* CUDA's keywords, alignment, and the attributes that bind our headers to the machine. */
#include "compiler/parser/parser.h"

/* The largest that CUDA's allocations and shared memory can honour. */
enum { MAX_ALIGNMENT = 4096 };

static void parse_alignment(Parser *parser, Attributes *attributes)
{
    Span span = here(parser);
    int64_t alignment = parser_at_type(parser) ? type_alignment(parse_type(parser))
                                               : parse_integer_constant(parser, "an alignment");
    if (alignment < 1 || alignment > MAX_ALIGNMENT || (alignment & (alignment - 1)))
        parser_fail(parser, span, "an alignment must be a power of two, at most %d", MAX_ALIGNMENT);
    attributes->alignment = MAXIMUM(attributes->alignment, (int)alignment);
}

/* The inside of __attribute__((...)). Those that change no result are ignored. */
static void parse_gnu_attributes(Parser *parser, Attributes *attributes)
{
    parser_expect(parser, "(");
    while (!take(parser, ")")) {
        if (parser->at.token->kind == TOKEN_END)
            parser_expected(parser, "')'");
        const Token *word = parser_advance(parser);
        attributes->is_packed |= strstr(word->text, "packed") != NULL;
        attributes->is_forced_inline |= strstr(word->text, "always_inline") != NULL;
        attributes->is_never_inline |= strstr(word->text, "noinline") != NULL;
        if (strstr(word->text, "vector_size") || strstr(word->text, "structor") ||
            strstr(word->text, "cleanup"))
            parser_unsupported(parser, word->span, "this attribute is");
        if (strstr(word->text, "aligned") && take(parser, "(")) {
            parse_alignment(parser, attributes);
            parser_expect(parser, ")");
        } else if (strstr(word->text, "deprecated") && take(parser, "(")) {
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
        parse_gnu_attributes(parser, attributes);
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
            parser->at.token = token_after_group(parser, parser->at.token);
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
