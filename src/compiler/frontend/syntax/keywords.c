/* The keywords, and the basic types that some of them spell together. */
#include "compiler/frontend/syntax/keywords.h"

#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"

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
    {"thread_local", KEYWORD_STORAGE, IS_STATIC | IS_THREAD_LOCAL}, /* The host has one thread. */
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
    {"__host__", KEYWORD_ATTRIBUTE, ATTRIBUTE_HOST},
    {"__device__", KEYWORD_ATTRIBUTE, ATTRIBUTE_DEVICE},
    {"__global__", KEYWORD_ATTRIBUTE, ATTRIBUTE_GLOBAL},
    {"__shared__", KEYWORD_ATTRIBUTE, ATTRIBUTE_SHARED},
    {"__constant__", KEYWORD_ATTRIBUTE, ATTRIBUTE_CONSTANT},
    {"__managed__", KEYWORD_ATTRIBUTE, ATTRIBUTE_MANAGED},
    {"__forceinline__", KEYWORD_ATTRIBUTE, ATTRIBUTE_FORCEINLINE},
    {"__noinline__", KEYWORD_ATTRIBUTE, ATTRIBUTE_NOINLINE},
    {"__align__", KEYWORD_ATTRIBUTE, ATTRIBUTE_ALIGN},
    {"alignas", KEYWORD_ATTRIBUTE, ATTRIBUTE_ALIGN},
    {"__launch_bounds__", KEYWORD_ATTRIBUTE, ATTRIBUTE_LAUNCH_BOUNDS},
    {"__attribute__", KEYWORD_ATTRIBUTE, ATTRIBUTE_GNU},
    {"__attribute", KEYWORD_ATTRIBUTE, ATTRIBUTE_GNU},
    {"__instruction__", KEYWORD_ATTRIBUTE, ATTRIBUTE_INSTRUCTION},
    {"__trap__", KEYWORD_ATTRIBUTE, ATTRIBUTE_TRAP},
    {"__special__", KEYWORD_ATTRIBUTE, ATTRIBUTE_SPECIAL},
    {"__unsupported__", KEYWORD_ATTRIBUTE, ATTRIBUTE_UNSUPPORTED},
    {"__known__", KEYWORD_ATTRIBUTE, ATTRIBUTE_KNOWN},
    {"struct", KEYWORD_TYPE_FORM},
    {"class", KEYWORD_TYPE_FORM},
    {"union", KEYWORD_TYPE_FORM},
    {"enum", KEYWORD_TYPE_FORM},
    {"typename", KEYWORD_TYPE_FORM},
    {"decltype", KEYWORD_TYPE_FORM},
    {"__typeof__", KEYWORD_TYPE_FORM},
    {"typeof", KEYWORD_TYPE_FORM},

    {"dynamic_cast", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("dynamic_cast is not supported")},
    {"typeid", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("typeid is not supported")},
    {"__real", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("_Complex is not supported")},
    {"__imag", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("_Complex is not supported")},
    {"char16_t", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("wide characters are not supported")},
    {"char32_t", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("wide characters are not supported")},
    {"__int128_t", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("128-bit integers are not supported")},
    {"__uint128_t", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("128-bit integers are not supported")},
    {"__declspec", KEYWORD_UNSUPPORTED,
     .refusal = MESSAGE("Microsoft's __declspec is not supported")},
    {"__maxnreg__", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("__maxnreg__ is not supported")},
    {"asm", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("inline PTX and assembly are not supported")},
    {"__asm", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("inline PTX and assembly are not supported")},
    {"__asm__", KEYWORD_UNSUPPORTED,
     .refusal = MESSAGE("inline PTX and assembly are not supported")},
    {"wchar_t", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("wide characters are not supported")},
    {"__int128", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("128-bit integers are not supported")},
    {"_Complex", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("_Complex is not supported")},
    {"__cluster_dims__", KEYWORD_UNSUPPORTED,
     .refusal = MESSAGE("thread block clusters are not supported")},
    {"concept", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("concepts are not supported")},
    {"requires", KEYWORD_UNSUPPORTED, .refusal = MESSAGE("concepts are not supported")},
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
    "try",
    "true",
    "using",
    "while",
};

void keywords_install(Preprocessor *preprocessor)
{
    static const Keyword other = {.text = "", .kind = KEYWORD_OTHER};
    for (int i = 0; i < COUNT_OF(keywords); i++)
        spelling_of(preprocessor_intern(preprocessor, keywords[i].text))->keyword = &keywords[i];
    for (int i = 0; i < COUNT_OF(other_keywords); i++)
        spelling_of(preprocessor_intern(preprocessor, other_keywords[i]))->keyword = &other;
}

const Keyword *keyword_of(const Token *token)
{
    return token->kind == TOKEN_NAME ? spelling_of(token->text)->keyword : NULL;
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

/* The words may come in any order, so they are added up. Two bits for each let `long long` be
 * told from `long`. */
Type *type_of_words(Parser *parser, int words, Span span)
{
    switch (words) {
    case WORD_VOID: return type_basic(TYPE_VOID);
    case WORD_BOOL: return type_basic(TYPE_BOOL);
    case WORD_CHAR: return type_basic(TYPE_CHAR);
    case WORD_CHAR + WORD_SIGNED: return type_basic(TYPE_SIGNED_CHAR);
    case WORD_CHAR + WORD_UNSIGNED: return type_basic(TYPE_UNSIGNED_CHAR);
    case WORD_FLOAT: return type_basic(TYPE_FLOAT);
    case WORD_DOUBLE: return type_basic(TYPE_DOUBLE);
    case WORD_DOUBLE + WORD_LONG: parser_unsupported(parser, span, "long double is not supported");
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

bool token_is_identifier(const Token *token)
{
    return token->kind == TOKEN_NAME && !keyword_of(token);
}
