/* What the parts of the preprocessor share.
 *
 * Lexemes flow through three steps: directives.c reads them from the open files and obeys the
 * lines that begin with '#'; macros.c expands them; preprocessor.c collects the result. The first
 * error sets `failed`, after which every reader gives TOKEN_END. */
#pragma once

#include "compiler/preprocessor/bounds.h"
#include "compiler/preprocessor/lexer.h"

typedef enum { MACRO_OBJECT, MACRO_FUNCTION, MACRO_FILE, MACRO_LINE, MACRO_COUNTER } MacroKind;

typedef struct Macro {
    MacroKind kind;
    Span span;
    ARRAY(const char *) parameters;
    bool is_variadic; /* The last parameter takes all the remaining arguments. */
    Lexemes body;
} Macro;

/* A file that has been read; it is kept for later includes and for the other side. */
typedef struct SourceFile {
    Lexer start;
    int once_in_run; /* The run in which it said `#pragma once`. */
} SourceFile;

typedef struct OpenFile {
    SourceFile *file;
    Lexer lexer;
    int outer_conditionals; /* Those that were open when the file began. */
    const char *name;       /* For __FILE__ and __LINE__, which #line can change. */
    int64_t line_shift;
} OpenFile;

typedef struct Conditional {
    Span span;
    bool is_active; /* The current branch is being read. */
    bool was_taken; /* One was, so no later one may be. */
    bool has_else;
} Conditional;

/* The stack of `#pragma push_macro`. */
typedef struct SavedMacro {
    const Macro *macro;
    const struct SavedMacro *earlier;
} SavedMacro;

/* Measured against bounds.h. */
typedef struct Consumption {
    int64_t includes, included_bytes, expanded_tokens, made_bytes;
} Consumption;

struct Preprocessor {
    Arena *arena;
    Program *program;
    const CompileOptions *options;
    Diagnostics *diagnostics;
    Spellings spellings;
    const char *system_folder;
    Libraries *libraries;
    Map files;    /* By real path. */
    Map warnings; /* Those given, so that the second side does not repeat them. */
    SourceFile *main_file;
    int run; /* Counts the calls of preprocess(). */

    /* Of the current run. */
    ARRAY(OpenFile) open_files;
    ARRAY(Conditional) conditionals;
    Lexemes pending; /* Read before the files, last one first. */
    MissingHeaders missing;
    ARRAY(uint8_t) saved_packings;
    uint8_t packing;
    int counter, argument_depth;
    Consumption spent;
    bool in_condition, depends_on_side, failed;
};

/* preprocessor.c */
void preprocessor_fail(Preprocessor *preprocessor, Span span, const char *format, ...)
    PRINTF_LIKE(3);
void preprocessor_warn(Preprocessor *preprocessor, Span span, const char *format, ...)
    PRINTF_LIKE(3);
/* Fails likewise, unless the lexeme is a stray character: that is then the real cause. */
void preprocessor_reject(Preprocessor *preprocessor, const Lexeme *lexeme, const char *format, ...)
    PRINTF_LIKE(3);
Lexeme lexeme_new(Preprocessor *preprocessor, TokenKind kind, const char *text, Span span);
/* Appends the lexemes of a text that is in no file. */
void lex_text(Preprocessor *preprocessor, const char *text, Span span, Lexemes *out);
void spell_lexemes(const Lexemes *lexemes, int first, Text *out);

/* directives.c. False if a directive was obeyed instead, which may have left lexemes pending. */
bool read_from_files(Preprocessor *preprocessor, Lexeme *lexeme);
void obey_pragma(Preprocessor *preprocessor, const Lexemes *words);

/* definitions.c. `line` is what follows `#define`, and ends with TOKEN_END. */
void define_macro(Preprocessor *preprocessor, const Lexemes *line);
void set_macro(const Lexeme *name, const Macro *macro);
const Macro *find_macro(Preprocessor *preprocessor, const Lexeme *name);
bool is_defined(Preprocessor *preprocessor, const Lexeme *name);

/* macros.c */
/* Counts lexemes that the preprocessor has to keep. False after an error. */
bool spend_on_tokens(Preprocessor *preprocessor, Span span, int count);
Lexeme read_unexpanded(Preprocessor *preprocessor);
Lexeme read_expanded(Preprocessor *preprocessor);
/* Makes these the next lexemes to be read. */
void push_lexemes(Preprocessor *preprocessor, const Lexeme *lexemes, int count);
/* Appends the full expansion of a list, taken by itself, and a TOKEN_END. */
void expand_lexemes(Preprocessor *preprocessor, const Lexemes *lexemes, Lexemes *out);

/* condition.c */
bool evaluate_condition(Preprocessor *preprocessor, const Lexemes *line);
/* Reads the operand of `defined` or `__has_include` and turns `lexeme` into the answer. */
void evaluate_defined_or_has_include(Preprocessor *preprocessor, Lexeme *lexeme);

/* includes.c */
SourceFile *file_from_text(Preprocessor *preprocessor, const char *path, const char *text,
                           bool is_system);
/* NULL after an error. */
SourceFile *file_from_path(Preprocessor *preprocessor, const char *path, bool is_system, Span span);
void open_file(Preprocessor *preprocessor, SourceFile *file);
/* `words` spell "name" or <name>, and end with TOKEN_END. */
void include_header(Preprocessor *preprocessor, const Lexemes *words);
bool header_exists(Preprocessor *preprocessor, const Lexemes *words);
