/* Keywords. The lexer knows only names; a table says which of them are reserved, and for what. */
#pragma once

#include "compiler/frontend/parser.h"
#include "compiler/preprocessor/spellings.h"

typedef enum {
    KEYWORD_OTHER,
    KEYWORD_TYPE,      /* int, unsigned... */
    KEYWORD_QUALIFIER, /* const... */
    KEYWORD_STORAGE,   /* static, typedef, inline... */
    KEYWORD_ATTRIBUTE, /* __device__, alignas... */
    KEYWORD_TYPE_FORM, /* struct, decltype... */
    KEYWORD_UNSUPPORTED,
} KeywordKind;

typedef enum {
    ATTRIBUTE_HOST,
    ATTRIBUTE_DEVICE,
    ATTRIBUTE_GLOBAL,
    ATTRIBUTE_SHARED,
    ATTRIBUTE_CONSTANT,
    ATTRIBUTE_MANAGED,
    ATTRIBUTE_FORCEINLINE,
    ATTRIBUTE_NOINLINE,
    ATTRIBUTE_ALIGN,
    ATTRIBUTE_LAUNCH_BOUNDS,
    ATTRIBUTE_GNU,
    /* Only for our own headers: see assets/include/warpstep/prelude.h. */
    ATTRIBUTE_INSTRUCTION,
    ATTRIBUTE_TRAP,
    ATTRIBUTE_SPECIAL,
    ATTRIBUTE_UNSUPPORTED,
    ATTRIBUTE_KNOWN,
} AttributeKeyword;

typedef struct Keyword {
    const char *text;
    KeywordKind kind;
    int value;           /* By its kind: a WORD_, QUALIFIER_ or IS_ flag, or an AttributeKeyword. */
    const char *refusal; /* The sentence for an unsupported one. */
} Keyword;

/* The storage class specifiers [dcl.stc], and the words that stand in the same place. */
enum {
    IS_TYPEDEF = 1,
    IS_STATIC = 2,
    IS_EXTERN = 4,
    IS_CONSTEXPR = 8,
    IS_FRIEND = 16,
    IS_EXPLICIT = 32,
    IS_MUTABLE = 64,
    IS_INLINE = 128,
    IS_VIRTUAL = 256,
    IS_THREAD_LOCAL = 512,
};

void keywords_install(Preprocessor *preprocessor);
/* NULL for any other token. */
const Keyword *keyword_of(const Token *token);
bool token_is_identifier(const Token *token);
/* `words` is the sum of the values of some KEYWORD_TYPEs. */
Type *type_of_words(Parser *parser, int words, Span span);
