/* Reads the open files, obeying the lines that begin with '#' and dropping the text that a false
 * condition leaves out. */
#include "base/suggest.h"
#include "compiler/preprocessor/internal.h"

typedef struct DirectiveLine {
    Preprocessor *preprocessor;
    Lexeme name;
    Lexemes words; /* The rest of the line, and a TOKEN_END. */
} DirectiveLine;

static bool is_skipping(const Preprocessor *preprocessor)
{
    return preprocessor->conditionals.count && !array_last(&preprocessor->conditionals)->is_active;
}

static const Lexeme *macro_name(const DirectiveLine *directive)
{
    const Lexeme *name = directive->words.items;
    if (name->token.kind != TOKEN_NAME)
        preprocessor_reject(directive->preprocessor, name, "expected the name of a macro");
    return name;
}

static bool condition_holds(const DirectiveLine *directive)
{
    const char *name = directive->name.token.text;
    if (string_ends_with(name, "def"))
        return is_defined(directive->preprocessor, macro_name(directive)) !=
               string_ends_with(name, "ndef");
    return lexeme_is(&directive->name, "else") ||
           evaluate_condition(directive->preprocessor, &directive->words);
}

/* In skipped text the condition is not read. The #if counts as taken, so that no #else turns the
 * text on. */
static void obey_if(const DirectiveLine *directive)
{
    Preprocessor *preprocessor = directive->preprocessor;
    bool is_skipped = is_skipping(preprocessor), holds = !is_skipped && condition_holds(directive);
    arena_push(preprocessor->arena, &preprocessor->conditionals,
               (Conditional){.span = directive->name.token.span,
                             .is_active = holds,
                             .was_taken = holds || is_skipped});
}

/* An #if must end in the file in which it began. */
static Conditional *innermost_conditional(const DirectiveLine *directive)
{
    Preprocessor *preprocessor = directive->preprocessor;
    if (preprocessor->conditionals.count >
        array_last(&preprocessor->open_files)->outer_conditionals)
        return array_last(&preprocessor->conditionals);
    preprocessor_fail(preprocessor, directive->name.token.span, "this #%s has no #if before it",
                      directive->name.token.text);
    return NULL;
}

static void obey_else(const DirectiveLine *directive)
{
    Conditional *conditional = innermost_conditional(directive);
    if (!conditional)
        return;
    if (conditional->has_else)
        preprocessor_reject(directive->preprocessor, &directive->name,
                            "this #if has already had its #else");
    conditional->has_else = lexeme_is(&directive->name, "else");
    conditional->is_active = !conditional->was_taken && condition_holds(directive);
    conditional->was_taken |= conditional->is_active;
}

static void obey_endif(const DirectiveLine *directive)
{
    if (innermost_conditional(directive))
        directive->preprocessor->conditionals.count--;
}

static void obey_define(const DirectiveLine *directive)
{
    define_macro(directive->preprocessor, &directive->words);
}

static void obey_undef(const DirectiveLine *directive)
{
    set_macro(macro_name(directive), NULL);
}

static void obey_include(const DirectiveLine *directive)
{
    Lexemes expanded = {0};
    if (directive->words.items[0].token.kind == TOKEN_NAME)
        expand_lexemes(directive->preprocessor, &directive->words, &expanded);
    include_header(directive->preprocessor, expanded.count ? &expanded : &directive->words);
    array_free(&expanded);
}

static void obey_message(const DirectiveLine *directive)
{
    Text text = {0};
    spell_lexemes(&directive->words, 0, &text);
    Span span = directive->name.token.span;
    if (lexeme_is(&directive->name, "error"))
        preprocessor_fail(directive->preprocessor, span, "#error %s", text_string(&text));
    else
        preprocessor_warn(directive->preprocessor, span, "#warning %s", text_string(&text));
    text_free(&text);
}

/* The text between a string's quotes. */
static const char *unquoted(Preprocessor *preprocessor, const Lexeme *string)
{
    const char *start = strchr(string->token.text, '"') + 1;
    return spellings_intern(&preprocessor->spellings, start, strlen(start) - 1);
}

/* Only __LINE__ and __FILE__ follow it. Messages and views keep to the text as it is. */
static void obey_line(const DirectiveLine *directive)
{
    Preprocessor *preprocessor = directive->preprocessor;
    OpenFile *file = array_last(&preprocessor->open_files);
    Lexemes words = {0};
    expand_lexemes(preprocessor, &directive->words, &words);
    long long line = strtoll(words.items[0].token.text, NULL, 10);
    if (words.items[0].token.kind != TOKEN_NUMBER || line > INT32_MAX) {
        preprocessor_reject(preprocessor, words.items, "#line needs a line number");
    } else {
        file->line_shift = line - 1 - directive->name.token.span.line;
        if (words.items[1].token.kind == TOKEN_STRING)
            file->name = unquoted(preprocessor, &words.items[1]);
    }
    array_free(&words);
}

/* Pending lexemes are a stack, so the three parts go in from last to first. */
static void push_unroll(Preprocessor *preprocessor, const Lexemes *words)
{
    Span span = words->items[0].token.span;
    Lexeme close = lexeme_new(preprocessor, TOKEN_PUNCTUATION, ")", span);
    Lexeme opening[] = {lexeme_new(preprocessor, TOKEN_UNROLL, "#pragma unroll", span),
                        lexeme_new(preprocessor, TOKEN_PUNCTUATION, "(", span)};
    push_lexemes(preprocessor, &close, 1);
    push_lexemes(preprocessor, words->items + 1, words->count - 2);
    push_lexemes(preprocessor, opening, COUNT_OF(opening));
}

/* ("push_macro" | "pop_macro") "(" string ")" */
static void save_or_restore_macro(Preprocessor *preprocessor, const Lexeme *words)
{
    Spelling *spelling = spelling_of(unquoted(preprocessor, &words[2]));
    if (lexeme_is(words, "push_macro")) {
        SavedMacro saved = {.macro = spelling->macro, .earlier = spelling->saved};
        spelling->saved = arena_copy(preprocessor->arena, &saved, sizeof saved);
    } else if (spelling->saved) {
        spelling->macro = spelling->saved->macro;
        spelling->saved = spelling->saved->earlier;
    }
}

/* pack = "(" ["push" | "pop"] [","] [number] ")" */
static void obey_pack(Preprocessor *preprocessor, const Lexeme *word)
{
    enum { LARGEST_PACKING = 16 };
    word += lexeme_is(word, "(");
    if (lexeme_is(word, ")"))
        preprocessor->packing = 0;
    for (; word->token.kind != TOKEN_END && !lexeme_is(word, ")"); word++) {
        long bytes = strtol(word->token.text, NULL, 10);
        if (lexeme_is(word, "push"))
            arena_push(preprocessor->arena, &preprocessor->saved_packings, preprocessor->packing);
        else if (lexeme_is(word, "pop") && preprocessor->saved_packings.count)
            preprocessor->packing =
                preprocessor->saved_packings.items[--preprocessor->saved_packings.count];
        else if (bytes > 0 && bytes <= LARGEST_PACKING && !(bytes & (bytes - 1)))
            preprocessor->packing = (uint8_t)bytes;
        else if (!lexeme_is(word, ","))
            preprocessor_reject(
                preprocessor, word,
                "#pragma pack takes 1, 2, 4, 8 or 16, 'push', or 'pop' after a 'push'");
    }
}

/* Pragmas that cannot change a program's results are ignored, as by any compiler. */
void obey_pragma(Preprocessor *preprocessor, const Lexemes *words)
{
    assert(array_last(words)->token.kind == TOKEN_END);
    const Lexeme *first = words->items;
    if (lexeme_is(first, "once"))
        array_last(&preprocessor->open_files)->file->once_in_run = preprocessor->run;
    else if (lexeme_is(first, "unroll"))
        push_unroll(preprocessor, words);
    else if (lexeme_is(first, "pack"))
        obey_pack(preprocessor, first + 1);
    else if ((lexeme_is(first, "push_macro") || lexeme_is(first, "pop_macro")) &&
             words->count > 2 && first[2].token.kind == TOKEN_STRING)
        save_or_restore_macro(preprocessor, first);
}

static void obey_pragma_line(const DirectiveLine *directive)
{
    obey_pragma(directive->preprocessor, &directive->words);
}

static const struct {
    const char *name;
    void (*obey)(const DirectiveLine *);
    bool is_conditional; /* Obeyed in skipped text too. */
} directives[] = {
    {"define", obey_define},      {"include", obey_include},     {"pragma", obey_pragma_line},
    {"if", obey_if, true},        {"ifdef", obey_if, true},      {"ifndef", obey_if, true},
    {"elif", obey_else, true},    {"else", obey_else, true},     {"endif", obey_endif, true},
    {"elifdef", obey_else, true}, {"elifndef", obey_else, true}, {"undef", obey_undef},
    {"error", obey_message},      {"warning", obey_message},     {"line", obey_line},
};

static void reject_directive(const DirectiveLine *directive)
{
    if (directive->name.token.kind == TOKEN_NUMBER) {
        preprocessor_reject(
            directive->preprocessor, &directive->name,
            "the line markers of preprocessed files are not supported; write #line");
        return;
    }
    Suggestion suggestion = {.typed = directive->name.token.text};
    for (int i = 0; i < COUNT_OF(directives); i++)
        suggestion_offer(&suggestion, directives[i].name);
    Arena *arena = directive->preprocessor->arena;
    preprocessor_reject(directive->preprocessor, &directive->name, "there is no directive '#%s'%p",
                        suggestion.typed,
                        suggestion.best ? suggestion_hint(arena, &suggestion)
                                        : arena_message(arena, "; a comment begins with //"));
}

static void obey(const DirectiveLine *directive)
{
    bool is_skipped = is_skipping(directive->preprocessor);
    for (int i = 0; i < COUNT_OF(directives); i++) {
        if (lexeme_is(&directive->name, directives[i].name)) {
            if (!is_skipped || directives[i].is_conditional)
                directives[i].obey(directive);
            return;
        }
    }
    if (!is_skipped)
        reject_directive(directive);
}

static void read_directive(Preprocessor *preprocessor, Lexer *lexer)
{
    if (lexer_at_line_end(lexer))
        return;
    DirectiveLine directive = {.preprocessor = preprocessor, .name = lexer_next(lexer)};
    Span end = directive.name.token.span;
    while (!lexer_at_line_end(lexer) && spend_on_tokens(preprocessor, end, 1)) {
        array_push(&directive.words, lexer_next(lexer));
        end = array_last(&directive.words)->token.span;
    }
    end = (Span){end.source, end.line, end.column + end.length, 1};
    array_push(&directive.words, lexeme_new(preprocessor, TOKEN_END, "", end));
    obey(&directive);
    array_free(&directive.words);
}

/* The outermost file stays open, for fragments that ask for __FILE__. True if this was it. */
static bool close_file(Preprocessor *preprocessor)
{
    const OpenFile *file = array_last(&preprocessor->open_files);
    if (file->lexer.open_comment.source)
        preprocessor_fail(preprocessor, file->lexer.open_comment, "this comment has no closing */");
    if (preprocessor->conditionals.count > file->outer_conditionals)
        preprocessor_fail(preprocessor, array_last(&preprocessor->conditionals)->span,
                          "this #if has no #endif");
    if (preprocessor->open_files.count == 1)
        return true;
    preprocessor->open_files.count--;
    return false;
}

bool read_from_files(Preprocessor *preprocessor, Lexeme *lexeme)
{
    Lexer *lexer = &array_last(&preprocessor->open_files)->lexer;
    *lexeme = lexer_next(lexer);
    if (lexer->doubtful_splice.source)
        preprocessor_fail(preprocessor, lexer->doubtful_splice,
                          "this comment is not UTF-8, and its last byte reads as a '\\', which "
                          "would make the next line a comment too%p",
                          encoding_hint(preprocessor->arena));
    if (lexeme->token.kind == TOKEN_END)
        return close_file(preprocessor);
    /* Skipped text is still cut into lexemes, so that a "#" in a comment or a string is none. */
    if (!lexeme->token.starts_line || !lexeme_is(lexeme, "#"))
        return !is_skipping(preprocessor);
    read_directive(preprocessor, lexer);
    return false;
}
