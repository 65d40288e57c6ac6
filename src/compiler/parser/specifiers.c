/* Keywords, and the part of a declaration that comes before the declarator. */
#include "compiler/parser/parser.h"

/* Words that combine into a basic type. Each counts in its own pair of bits. */
enum {
    WORD_VOID = 1 << 0,
    WORD_BOOL = 1 << 2,
    WORD_CHAR = 1 << 4,
    WORD_SHORT = 1 << 6,
    WORD_INT = 1 << 8,
    WORD_LONG = 1 << 10,
    WORD_FLOAT = 1 << 12,
    WORD_DOUBLE = 1 << 14,
    WORD_SIGNED = 1 << 16,
    WORD_UNSIGNED = 1 << 18,
    WORD_AUTO = 1 << 20,
    WORD_VA_LIST = 1 << 22,
};

#define FLAG(text, field)                                    \
    {                                                        \
        text, KEYWORD_ATTRIBUTE, offsetof(Attributes, field) \
    }
#define WITH_ARGUMENTS(text)          \
    {                                 \
        text, KEYWORD_ATTRIBUTE, NONE \
    }
#define UNSUPPORTED(text, feature)            \
    {                                         \
        text, KEYWORD_UNSUPPORTED, 0, feature \
    }

static const Keyword keywords[] = {
    {"void", KEYWORD_TYPE, WORD_VOID},
    {"bool", KEYWORD_TYPE, WORD_BOOL},
    {"_Bool", KEYWORD_TYPE, WORD_BOOL},
    {"char", KEYWORD_TYPE, WORD_CHAR},
    {"short", KEYWORD_TYPE, WORD_SHORT},
    {"int", KEYWORD_TYPE, WORD_INT},
    {"long", KEYWORD_TYPE, WORD_LONG},
    {"float", KEYWORD_TYPE, WORD_FLOAT},
    {"double", KEYWORD_TYPE, WORD_DOUBLE},
    {"signed", KEYWORD_TYPE, WORD_SIGNED},
    {"unsigned", KEYWORD_TYPE, WORD_UNSIGNED},
    {"auto", KEYWORD_TYPE, WORD_AUTO},
    {"__builtin_va_list", KEYWORD_TYPE, WORD_VA_LIST},
    {"const", KEYWORD_QUALIFIER, QUALIFIER_CONST},
    {"volatile", KEYWORD_QUALIFIER, QUALIFIER_VOLATILE},
    {"__volatile__", KEYWORD_QUALIFIER, QUALIFIER_VOLATILE},
    {"__restrict__", KEYWORD_QUALIFIER, QUALIFIER_RESTRICT},
    {"__restrict", KEYWORD_QUALIFIER, QUALIFIER_RESTRICT},
    {"typedef", KEYWORD_STORAGE, IS_TYPEDEF},
    {"static", KEYWORD_STORAGE, IS_STATIC},
    {"thread_local", KEYWORD_STORAGE, IS_STATIC}, /* The host has one thread. */
    {"extern", KEYWORD_STORAGE, IS_EXTERN},
    {"constexpr", KEYWORD_STORAGE, IS_CONSTEXPR},
    {"friend", KEYWORD_STORAGE, IS_FRIEND},
    {"explicit", KEYWORD_STORAGE, IS_EXPLICIT},
    {"mutable", KEYWORD_STORAGE, IS_MUTABLE},
    {"virtual", KEYWORD_STORAGE, IS_VIRTUAL},
    {"inline", KEYWORD_STORAGE, IS_INLINE},
    {"__inline__", KEYWORD_STORAGE, IS_INLINE},
    {"__inline", KEYWORD_STORAGE, IS_INLINE},
    {"register", KEYWORD_STORAGE},
    {"__grid_constant__", KEYWORD_STORAGE},
    FLAG("__host__", is_host),
    FLAG("__device__", is_device),
    FLAG("__global__", is_global),
    FLAG("__shared__", is_shared),
    FLAG("__constant__", is_constant),
    FLAG("__managed__", is_managed),
    FLAG("__forceinline__", is_forced_inline),
    FLAG("__noinline__", is_never_inline),
    WITH_ARGUMENTS("__align__"),
    WITH_ARGUMENTS("alignas"),
    WITH_ARGUMENTS("__launch_bounds__"),
    WITH_ARGUMENTS("__attribute__"),
    WITH_ARGUMENTS("__instruction__"),
    WITH_ARGUMENTS("__trap__"),
    WITH_ARGUMENTS("__special__"),
    WITH_ARGUMENTS("__unsupported__"),
    {"struct", KEYWORD_TYPE_FORM},
    {"class", KEYWORD_TYPE_FORM},
    {"union", KEYWORD_TYPE_FORM},
    {"enum", KEYWORD_TYPE_FORM},
    {"typename", KEYWORD_TYPE_FORM},
    {"decltype", KEYWORD_TYPE_FORM},
    {"__typeof__", KEYWORD_TYPE_FORM},
    {"typeof", KEYWORD_TYPE_FORM},

    UNSUPPORTED("dynamic_cast", "dynamic_cast is"),
    UNSUPPORTED("typeid", "typeid is"),
    UNSUPPORTED("try", "'try' around a function's whole body is"),
    UNSUPPORTED("char16_t", "wide characters are"),
    UNSUPPORTED("char32_t", "wide characters are"),
    UNSUPPORTED("__int128_t", "128-bit integers are"),
    UNSUPPORTED("__uint128_t", "128-bit integers are"),
    UNSUPPORTED("__declspec", "Microsoft's __declspec is"),
    UNSUPPORTED("__maxnreg__", "__maxnreg__ is"),
    UNSUPPORTED("asm", "inline PTX and assembly are"),
    UNSUPPORTED("__asm", "inline PTX and assembly are"),
    UNSUPPORTED("__asm__", "inline PTX and assembly are"),
    UNSUPPORTED("wchar_t", "wide characters are"),
    UNSUPPORTED("__int128", "128-bit integers are"),
    UNSUPPORTED("_Complex", "_Complex is"),
    UNSUPPORTED("__cluster_dims__", "thread block clusters are"),
    UNSUPPORTED("concept", "concepts are"),
    UNSUPPORTED("requires", "concepts are"),
};

static const char *const other_keywords[] = {
    "alignof",
    "break",
    "case",
    "catch",
    "const_cast",
    "continue",
    "default",
    "delete",
    "do",
    "else",
    "false",
    "for",
    "goto",
    "if",
    "namespace",
    "new",
    "noexcept",
    "nullptr",
    "operator",
    "private",
    "protected",
    "public",
    "reinterpret_cast",
    "return",
    "sizeof",
    "static_assert",
    "static_cast",
    "switch",
    "template",
    "this",
    "throw",
    "true",
    "using",
    "while",
};

void keywords_install(Parser *parser)
{
    static const Keyword other = {"", KEYWORD_OTHER};
    for (int i = 0; i < COUNT_OF(keywords); i++)
        map_put(parser->arena, &parser->keywords, keywords[i].text, (void *)&keywords[i]);
    for (int i = 0; i < COUNT_OF(other_keywords); i++)
        map_put(parser->arena, &parser->keywords, other_keywords[i], (void *)&other);
}

const Keyword *keyword_of(const Parser *parser, const Token *token)
{
    return token->kind == TOKEN_NAME ? map_get(&parser->keywords, token->text) : NULL;
}

int parse_qualifiers(Parser *parser)
{
    int qualifiers = 0;
    const Keyword *keyword;
    while ((keyword = keyword_of(parser, parser->at.token)) && keyword->kind == KEYWORD_QUALIFIER) {
        qualifiers |= keyword->value;
        parser_advance(parser);
    }
    return qualifiers;
}

/* In a lambda's parameters, each `auto` is a template parameter. */
static Type *auto_type(Parser *parser)
{
    if (!parser->at.auto_count)
        return type_basic(TYPE_AUTO);
    const char *name = arena_format(parser->arena, "auto %d", parser->at.auto_count++);
    const Entity *parameter = scope_find_first(parser, name);
    return parameter ? parameter->type : type_basic(TYPE_AUTO);
}

static Type *type_of_words(Parser *parser, int words, Span span)
{
    switch (words) {
    case WORD_VOID: return type_basic(TYPE_VOID);
    case WORD_BOOL: return type_basic(TYPE_BOOL);
    case WORD_CHAR: return type_basic(TYPE_CHAR);
    case WORD_CHAR + WORD_SIGNED: return type_basic(TYPE_SIGNED_CHAR);
    case WORD_CHAR + WORD_UNSIGNED: return type_basic(TYPE_UNSIGNED_CHAR);
    case WORD_FLOAT: return type_basic(TYPE_FLOAT);
    case WORD_DOUBLE: return type_basic(TYPE_DOUBLE);
    case WORD_DOUBLE + WORD_LONG: parser_unsupported(parser, span, "long double is");
    case WORD_AUTO: return auto_type(parser);
    case WORD_VA_LIST: return type_pointer(parser->arena, type_basic(TYPE_CHAR));
    default: break;
    }
    int is_unsigned = (words & WORD_UNSIGNED) != 0;
    switch (words & ~WORD_INT & ~(is_unsigned ? WORD_UNSIGNED : WORD_SIGNED)) {
    case WORD_SHORT: return type_basic(TYPE_SHORT + is_unsigned);
    case 0: return type_basic(TYPE_INT + is_unsigned);
    case WORD_LONG: return type_basic(TYPE_LONG + is_unsigned);
    case 2 * WORD_LONG: return type_basic(TYPE_LONG_LONG + is_unsigned);
    default: parser_fail(parser, span, "these words do not make a type together");
    }
}

/* A variable or member, named without parentheses, has the type that it was declared with. */
static Type *declared_type(Parser *parser, const Node *node)
{
    const Node *named = node->kind == NODE_DEREFERENCE && node->left->kind == NODE_LOAD &&
                                type_is_reference(node->left->type)
                            ? node->left->left
                            : node;
    if (!node->is_parenthesised && named->kind == NODE_OBJECT)
        return named->object->type;
    if (!node->is_parenthesised && named->kind == NODE_MEMBER)
        return named->member->type;
    if (node->category == CATEGORY_VALUE || node->kind == NODE_ROUTINE)
        return node->type;
    return type_reference(parser->arena, node->type,
                          node->category == CATEGORY_LVALUE ? TYPE_REFERENCE
                                                            : TYPE_RVALUE_REFERENCE);
}

static Type *parse_decltype(Parser *parser)
{
    bool is_standard = token_is(parser_advance(parser), "decltype");
    if (parser->at.in_pattern && at(parser, "(")) {
        parser->at.token = token_after_group(parser, parser->at.token);
        return type_basic(TYPE_DEPENDENT);
    }
    parser_expect(parser, "(");
    if (at(parser, "auto"))
        parser_unsupported(parser, here(parser), "decltype(auto) is");
    bool was_unevaluated = parser->at.unevaluated;
    parser->at.unevaluated = true;
    Node *node = parse_enclosed(parser, ")");
    if (node->kind == NODE_OVERLOADS)
        node = node->is_address ? node_value(parser, node) : node_value(parser, node)->left;
    parser->at.unevaluated = was_unevaluated;
    return is_standard ? declared_type(parser, node) : node->type;
}

/* `Stack(`, inside the class Stack or after `Stack::`, declares a constructor. */
static bool names_constructor(Parser *parser, const Name *name)
{
    const Scope *scope = name->qualifier ? name->qualifier : scope_declaring(parser->at.scope);
    return at(parser, "(") && scope->kind == SCOPE_CLASS &&
           string_equal(scope->record->name, name->text) &&
           (name->qualifier || !token_is(peek(parser), "*"));
}

/* NULL, without moving, where the name starts a declarator that needs no type. */
static Type *parse_named_type(Parser *parser)
{
    Context start = parser->at;
    Name name = parse_name(parser, NULL);
    if (name.is_destructor || name.conversion || names_constructor(parser, &name)) {
        parser->at = start;
        return NULL;
    }
    if (string_equal(name.text, "main") && at(parser, "(") && !parser->at.routine) {
        parser_warn(parser, name.span, "'main' should be declared 'int main'");
        parser->at = start;
        return type_basic(TYPE_INT);
    }
    if (!name.found.count)
        name_check_library(parser, &name);
    if (!name.found.count && at(parser, "(") && !parser->at.routine)
        parser_fail(parser, name.span, "'%s' needs a return type before its name, such as 'void'",
                    name.text);
    if (!name.found.count && keyword_of(parser, start.token - 1) &&
        (at(parser, "[") || at(parser, "=") || at(parser, ";")))
        parser_fail(parser, name.span, "'%s' needs a type before it, such as 'float'", name.text);
    if (!name.found.count)
        name_fail_undeclared(parser, &name);
    const Entity *entity = name.found.items[0];
    entity_check_use(parser, entity, name.span);
    if (name.type)
        return name.type;
    if (entity->kind == ENTITY_TEMPLATE && entity->template->kind == TEMPLATE_CLASS &&
        token_is_identifier(parser, parser->at.token) && !token_is(peek(parser), ";"))
        parser_unsupported(
            parser, name.span,
            arena_format(parser->arena,
                         "write the arguments in '%s<...>': deducing them for a class is",
                         name.text));
    if (entity->kind == ENTITY_TEMPLATE && entity->template->kind == TEMPLATE_CLASS)
        parser_fail(parser, name.span, "'%s' needs its template arguments, as in '%s<float>'",
                    name.text, name.text);
    parser_fail(parser, name.span, "'%s' is not a type%s", name.text,
                parser->at.routine ? "" : "; statements belong inside a function");
}

static Type *parse_type_form(Parser *parser, Specifiers *specifiers)
{
    if (take(parser, "typename"))
        return parse_named_type(parser);
    if (at(parser, "enum"))
        return parse_enum(parser, specifiers);
    if (at(parser, "struct") || at(parser, "class") || at(parser, "union"))
        return parse_record(parser, specifiers);
    return parse_decltype(parser);
}

/* After `struct S {...}`, a new line that starts like a declaration means a forgotten ";". */
static void check_end_of_type(Parser *parser, const Specifiers *specifiers)
{
    if (specifiers->defines_type && !(specifiers->storage & IS_TYPEDEF) &&
        parser->at.token->starts_line && parser->at.token->kind == TOKEN_NAME &&
        peek(parser)->kind == TOKEN_NAME)
        parser_expected(parser, "';'");
}

/* specifiers = {storage | qualifier | attribute | basic-word | record | enum | type-name} */
Specifiers parse_specifiers(Parser *parser)
{
    Specifiers specifiers = {0};
    Span start = here(parser);
    int words = 0, qualifiers = 0;
    parser_descend(parser);
    for (;;) {
        parse_attributes(parser, &specifiers.attributes);
        const Keyword *keyword = keyword_of(parser, parser->at.token);
        bool has_type = words || specifiers.type;
        if (!keyword && !has_type && parser_at_name(parser)) {
            if (!(specifiers.type = parse_named_type(parser)))
                break;
        } else if (!keyword || keyword->kind == KEYWORD_OTHER) {
            break;
        } else if (keyword->kind == KEYWORD_UNSUPPORTED) {
            parser_unsupported(parser, here(parser), keyword->feature);
        } else if (keyword->kind == KEYWORD_QUALIFIER) {
            qualifiers |= parse_qualifiers(parser);
        } else if (keyword->kind == KEYWORD_STORAGE) {
            specifiers.storage |= keyword->value;
            parser_advance(parser);
        } else if (keyword->kind == KEYWORD_TYPE && !specifiers.type &&
                   !(words & 2 * keyword->value)) {
            words += keyword->value;
            parser_advance(parser);
        } else if (has_type) {
            parser_expected(parser, "';'");
        } else {
            specifiers.type = parse_type_form(parser, &specifiers);
            check_end_of_type(parser, &specifiers);
        }
    }
    parser_ascend(parser);
    if (words)
        specifiers.type = type_of_words(parser, words, parser_span_from(parser, start));
    if (specifiers.type)
        specifiers.type = type_qualified(parser->arena, specifiers.type, qualifiers);
    return specifiers;
}

Type *parse_simple_type(Parser *parser)
{
    const Keyword *keyword = keyword_of(parser, parser->at.token);
    if (keyword && keyword->kind == KEYWORD_TYPE)
        return type_of_words(parser, keyword->value, parser_advance(parser)->span);
    Type *type = keyword ? parse_type_form(parser, &(Specifiers){0}) : parse_named_type(parser);
    if (!type)
        parser_expected(parser, "a type");
    return type;
}

/* Moves past the name, if the specifier is one. */
static bool pass_specifier(Parser *parser)
{
    const Keyword *keyword = keyword_of(parser, parser->at.token);
    if (keyword && keyword->kind == KEYWORD_TYPE)
        parser_advance(parser);
    if (keyword)
        return keyword->kind != KEYWORD_OTHER && keyword->kind != KEYWORD_UNSUPPORTED;
    if (!parser_at_name(parser) || (at(parser, "::") && keyword_of(parser, peek(parser))))
        return false;
    Name name = parse_name(parser, NULL);
    const Template *template = name.found.count ? name.found.items[0]->template : NULL;
    return name.type || (template && template->kind == TEMPLATE_CLASS);
}

bool parser_at_specifier(Parser *parser)
{
    Context start = parser->at;
    bool is_specifier = pass_specifier(parser);
    parser->at = start;
    return is_specifier;
}

/* After a type, "(" starts a cast's operand unless it goes on as in `(*rows)[4]`. */
static bool at_cast_operand(Parser *parser)
{
    if (!at(parser, "("))
        return at(parser, "{");
    if (!token_is(peek(parser), "*") && !token_is(peek(parser), "&"))
        return true;
    const Token *after = token_after_group(parser, parser->at.token);
    return !token_is(after, "(") && !token_is(after, "[") && !token_is(after, "=") &&
           !token_is(after, ";");
}

bool parser_at_type(Parser *parser)
{
    Context start = parser->at;
    bool is_type = pass_specifier(parser) && !at_cast_operand(parser);
    parser->at = start;
    return is_type;
}

bool parser_at_parenthesised_declarator(Parser *parser)
{
    Context start = parser->at;
    bool has_parenthesis = pass_specifier(parser) && take(parser, "(");
    while (has_parenthesis && (at(parser, "*") || at(parser, "&")))
        parser_advance(parser);
    bool is_declarator = has_parenthesis && token_is_identifier(parser, parser_advance(parser)) &&
                         take(parser, ")") &&
                         (at(parser, "=") || at(parser, "[") || at(parser, ";") ||
                          at(parser, ",") || at(parser, "{"));
    parser->at = start;
    return is_declarator;
}

bool parser_at_parenthesised_type(Parser *parser)
{
    if (!at(parser, "("))
        return false;
    const Token *start = parser_advance(parser);
    bool is_type = parser_at_type(parser);
    parser->at.token = start;
    return is_type;
}
