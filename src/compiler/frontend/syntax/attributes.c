/* CUDA's keywords, alignment, and the attributes that bind our headers to the machine. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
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
    int64_t alignment = parser_at_type(parser)
                            ? type_alignment(parse_type(parser))
                            : parse_integer_constant(parser, NEEDED_FOR_ALIGNMENT);
    if (alignment < 1 || alignment > MAX_ALIGNMENT || (alignment & (alignment - 1)))
        parser_fail(parser, span, "an alignment must be a power of two, at most %d", MAX_ALIGNMENT);
    attributes->alignment = MAXIMUM(attributes->alignment, (int)alignment);
}

/* Refuses one that would change what the program does; `name` has no underscores around it. */
static void check_attribute(Parser *parser, const char *name, Span span)
{
    /* These act though nothing names them, so passing over their declarations will not do. */
    if (words_include("constructor destructor init_priority ifunc", name))
        parser_limit(parser, span, "the attribute '%s' is not supported", name);
    if (words_include("vector_size ext_vector_type cleanup mode alias weakref ms_struct "
                      "scalar_storage_order transparent_union no_unique_address",
                      name))
        parser_unsupported(parser, span, "the attribute '%s' is not supported", name);
}

/* The inside of __attribute__((...)) or [[...]]. Those that change no result are ignored. */
static void parse_attribute_list(Parser *parser, Attributes *attributes, const char *closer)
{
    while (!take(parser, closer)) {
        if (parser->at.token->kind == TOKEN_END)
            fail_expecting_token(parser, closer);
        const Token *word = parser_advance(parser);
        const char *name = word->text;
        /* gcc takes `__packed__` for `packed`. */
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
    int64_t bound = parse_integer_constant(parser, NEEDED_FOR_LAUNCH_BOUND);
    return (int)CLAMP(bound, 0, INT32_MAX);
}

static bool at_standard_attribute(const Parser *parser)
{
    return at(parser, "[") && token_is(peek(parser), "[");
}

static void parse_launch_bounds(Parser *parser, Attributes *attributes)
{
    attributes->max_threads = parse_bound(parser);
    if (take(parser, ","))
        attributes->least_blocks = parse_bound(parser);
    if (at(parser, ","))
        parser_unsupported(parser, here(parser), "thread block clusters are not supported");
}

/* The string of an attribute that only our own headers may use. */
static const char *parse_private_string(Parser *parser, const Token *word)
{
    if (!span_is_system(word->span))
        parser_fail(parser, word->span, "'%s' is only for warpstep's own headers", word->text);
    return parse_string(parser, NULL);
}

static Known parse_known(Parser *parser, const Token *word)
{
    static const char *const names[] = {
        [KNOWN_INITIALIZER_LIST] = "initializer_list",
        [KNOWN_NOTHROW] = "nothrow_t",
        [KNOWN_DIM3] = "dim3",
        [KNOWN_UINT3] = "uint3",
        [KNOWN_CONTIGUOUS] = "contiguous",
        [KNOWN_STRING] = "string",
        [KNOWN_DETAIL] = "detail",
        [KNOWN_ELEMENTS] = "elements",
        [KNOWN_THROW] = "throw",
        [KNOWN_EXCEPTION] = "exception",
        [KNOWN_PRINTF] = "printf",
        [KNOWN_GUIDE] = "guide",
        [KNOWN_LIST_GUIDE] = "list guide",
    };
    const char *name = parse_private_string(parser, word);
    for (int known = KNOWN_NOT + 1; known < COUNT_OF(names); known++)
        if (string_equal(names[known], name))
            return (Known)known;
    parser_fail(parser, word->span, "__known__ does not take '%s'", name);
}

static void parse_attribute_arguments(Parser *parser, const Token *word, AttributeKeyword keyword,
                                      Attributes *attributes)
{
    /* They may depend on a template's parameters, and are read again in each instance. */
    if (parser->at.in_pattern && at(parser, "(") && peek(parser)->kind != TOKEN_STRING) {
        parser->at.token = token_after_group(parser, parser->at.token);
        return;
    }
    parser_expect(parser, "(");
    switch (keyword) {
    case ATTRIBUTE_GNU:
        parser_expect(parser, "(");
        parse_attribute_list(parser, attributes, ")");
        break;
    case ATTRIBUTE_ALIGN: parse_alignment(parser, attributes); break;
    case ATTRIBUTE_LAUNCH_BOUNDS: parse_launch_bounds(parser, attributes); break;
    case ATTRIBUTE_INSTRUCTION: attributes->instruction = parse_private_string(parser, word); break;
    case ATTRIBUTE_TRAP: attributes->service = parse_private_string(parser, word); break;
    case ATTRIBUTE_SPECIAL: attributes->special = parse_private_string(parser, word); break;
    case ATTRIBUTE_UNSUPPORTED: attributes->unsupported = parse_private_string(parser, word); break;
    case ATTRIBUTE_KNOWN: attributes->known = parse_known(parser, word); break;
    default: assert(!"this attribute takes no arguments");
    }
    parser_expect(parser, ")");
}

/* attributes = {"[" "[" list "]" "]" | keyword ["(" arguments ")"]} */
void parse_attributes(Parser *parser, Attributes *attributes)
{
    for (;;) {
        if (at_standard_attribute(parser)) {
            parser->at.token += 2;
            parse_attribute_list(parser, attributes, "]");
            parser_expect(parser, "]");
            continue;
        }
        const Keyword *keyword = keyword_of(parser->at.token);
        if (!keyword || keyword->kind != KEYWORD_ATTRIBUTE)
            return;
        const Token *word = parser_advance(parser);
        switch ((AttributeKeyword)keyword->value) {
        case ATTRIBUTE_HOST: attributes->is_host = true; break;
        case ATTRIBUTE_DEVICE: attributes->is_device = true; break;
        case ATTRIBUTE_GLOBAL: attributes->is_global = true; break;
        case ATTRIBUTE_SHARED: attributes->is_shared = true; break;
        case ATTRIBUTE_CONSTANT: attributes->is_constant = true; break;
        case ATTRIBUTE_MANAGED: attributes->is_managed = true; break;
        case ATTRIBUTE_FORCEINLINE: attributes->is_forced_inline = true; break;
        case ATTRIBUTE_NOINLINE: attributes->is_never_inline = true; break;
        case ATTRIBUTE_TRAP:
            attributes->is_trap = true;
            if (at(parser, "("))
                parse_attribute_arguments(parser, word, ATTRIBUTE_TRAP, attributes);
            break;
        default: parse_attribute_arguments(parser, word, keyword->value, attributes);
        }
    }
}
