/* Cuts source text into lexemes: tokens that the preprocessor has yet to act on. */
#pragma once

#include "compiler/preprocessor/preprocessor.h"
#include "compiler/preprocessor/spellings.h"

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
    short parameter; /* Its index, for a LEXEME_PARAMETER. */
    bool is_system;  /* Spelt in one of our own headers. */
} Lexeme;

typedef ARRAY(Lexeme) Lexemes;

/* A backslash and line end that were cut out before offset `at`, and all bytes cut so far. */
typedef struct Splice {
    int at, removed;
    bool is_doubtful; /* The backslash may be the second byte of a character in another encoding. */
} Splice;

typedef struct Lexer {
    Spellings *spellings;
    const Source *source;
    const char *text, *cursor; /* The source with continued lines joined. */
    ARRAY(Splice) splices;
    int splices_passed, line;
    bool follows_space, starts_line;
    Span open_comment;    /* Set where a comment never ends. */
    Span doubtful_splice; /* Set where such a backslash continues a // comment. */
} Lexer;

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
const Message *describe_stray(Arena *arena, const char *text);

/* For the end of a message about bytes that are not UTF-8. */
const Message *encoding_hint(Arena *arena);
