/* Cuts source text into lexemes: tokens that the preprocessor has yet to act on. */
#pragma once

#include "base/map.h"
#include "compiler/preprocessor/preprocessor.h"

/* One for each spelling, so that finding a token's macro needs no second look-up.
 *
 * Our own headers see only our own macros. They can therefore use readable names such as `count`
 * and `T`, whatever the user has defined. */
typedef struct Spelling {
    const struct Macro *macro, *system_macro;
    const struct SavedMacro *saved; /* By #pragma push_macro. */
    const char *stands_for;         /* The punctuation that a word such as `and` means. */
    bool is_expanding;
    char text[];
} Spelling;

typedef struct Spellings {
    Arena *arena;
    Map map;
    ARRAY(Spelling *) all;
} Spellings;

typedef enum {
    LEXEME_PLAIN,
    LEXEME_STRAY,     /* No token of C; a mistake only if it reaches the parser. */
    LEXEME_FINAL,     /* A macro's name met within its own expansion: it never expands. */
    LEXEME_MACRO_END, /* Marks where the expansion of the macro that it names ends. */
    LEXEME_PARAMETER, /* In a macro's body. */
} LexemeRole;

typedef struct Lexeme {
    Token token;
    LexemeRole role;
    short parameter;
    bool is_system; /* Spelt in one of our own headers. */
} Lexeme;

typedef ARRAY(Lexeme) Lexemes;

/* A backslash and line end that were cut out before offset `at`, and all bytes cut so far. */
typedef struct Splice {
    int at, removed;
} Splice;

typedef struct Lexer {
    Spellings *spellings;
    const Source *source;
    const char *text, *cursor; /* The source with continued lines joined. */
    ARRAY(Splice) splices;
    int splices_passed, line;
    bool follows_space, starts_line;
    Span open_comment; /* Set where a comment never ends. */
} Lexer;

void spellings_start(Spellings *spellings, Arena *arena);
const char *spellings_intern(Spellings *spellings, const char *text, size_t length);
/* `text` came from spellings_intern(). */
Spelling *spelling_of(const char *text);

Lexer lexer_start(Spellings *spellings, const Source *source);
Lexeme lexer_next(Lexer *lexer);
/* True if no token is left on this line. */
bool lexer_at_line_end(Lexer *lexer);
/* Makes a lexeme of `text`, as `##` does. False unless it spells exactly one token. */
bool lexeme_from_text(Spellings *spellings, const char *text, Lexeme *lexeme);

static inline bool lexeme_is(const Lexeme *lexeme, const char *text)
{
    const char *own = lexeme->token.text;
    return own[0] == text[0] && strcmp(own, text) == 0;
}

/* characters.c */
bool character_is_letter(uint32_t code_point);
/* Says what is wrong with a stray lexeme, and what to type instead. */
void describe_stray(const char *text, Text *out);
