/* The preprocessor [cpp]: source files in, tokens out, with includes, conditionals and macros
 * resolved. */
#pragma once

#include "base/diagnostics.h"
#include "compiler/common/options.h"
#include "compiler/preprocessor/libraries.h"
#include "isa/program.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME, /* Keywords too. */
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,      /* Neighbouring literals are not joined yet. */
    TOKEN_PUNCTUATION, /* "<<<" and ">>>" are single tokens. */
    TOKEN_UNROLL,      /* `#pragma unroll`; its count's tokens follow, between "(" and ")". */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    bool follows_space, starts_line, from_macro;
    uint8_t packing;  /* The largest alignment of a member, by `#pragma pack`; 0 for any. */
    const char *text; /* As spelt, quotes included. Equal spellings share one pointer. */
    Span span;        /* For a token of a macro's body, where the macro was used. */
} Token;

/* The parser looks up to three tokens back or ahead. */
enum { TOKEN_PADDING = 4 };

typedef struct MissingHeader {
    const char *name;
    const LibraryEntry *library;
} MissingHeader;

typedef ARRAY(MissingHeader) MissingHeaders;

typedef struct Tokens {
    ARRAY(Token) list; /* Ends with TOKEN_END, and TOKEN_PADDING more lie on either side. */
    /* The user's code asked about __CUDA_ARCH__, so the other side's tokens may differ. */
    bool depends_on_side;
    MissingHeaders missing; /* The first that was included of each library that we lack. */
    Libraries *libraries;
} Tokens;

typedef struct Preprocessor Preprocessor;

/* Lives in `arena`. The sources that it reads go into the program's arena and list. */
Preprocessor *preprocessor_new(Arena *arena, Program *program, const CompileOptions *options,
                               Diagnostics *diagnostics);
/* The tokens of assets/include/warpstep/prelude.h, then of the user's file. May be called once
 * for each side. False after an error. */
bool preprocess(Preprocessor *preprocessor, Side side, Tokens *tokens);
/* The tokens of a fragment, such as a kernel's name, with the macros of the last preprocess(). */
bool preprocess_fragment(Preprocessor *preprocessor, const char *text, Tokens *tokens);
/* The pointer that tokens with this spelling share. */
const char *preprocessor_intern(Preprocessor *preprocessor, const char *text);

typedef struct Number {
    bool is_floating;
    uint64_t integer;
    double floating; /* Already rounded to float where the suffix is f. */
    bool is_decimal, has_unsigned_suffix, has_float_suffix;
    int long_suffixes;
} Number;

/* The meaning of literals. Each reports its own errors. */
bool literal_number(const Token *token, Number *number, Diagnostics *diagnostics);
bool literal_character(const Token *token, int64_t *value, Diagnostics *diagnostics);
bool literal_string(const Token *token, Text *bytes, Diagnostics *diagnostics);
