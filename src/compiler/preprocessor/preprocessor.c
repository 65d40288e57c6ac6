/* Runs the preprocessor over the predefined macros, the prelude and the user's file. */
#include "compiler/preprocessor/internal.h"
#include "platform/data.h"

/* Only the first error is reported. Those after it are mostly its echoes. */
void preprocessor_fail(Preprocessor *preprocessor, Span span, const char *format, ...)
{
    if (preprocessor->failed)
        return;
    preprocessor->failed = true;
    va_list arguments;
    va_start(arguments, format);
    report_list(preprocessor->diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
}

void preprocessor_warn(Preprocessor *preprocessor, Span span, const char *format, ...)
{
    char *place = arena_format(preprocessor->arena, "%p:%d", (const void *)span.source, span.line);
    if (map_get(&preprocessor->warnings, place) || preprocessor->warnings.count >= MAX_WARNINGS)
        return;
    map_put(preprocessor->arena, &preprocessor->warnings, place, place);
    va_list arguments;
    va_start(arguments, format);
    report_list(preprocessor->diagnostics, SEVERITY_WARNING, span, format, arguments);
    va_end(arguments);
}

void preprocessor_reject(Preprocessor *preprocessor, const Lexeme *lexeme, const char *format, ...)
{
    if (preprocessor->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    const Message *problem = lexeme->role == LEXEME_STRAY
                                 ? describe_stray(preprocessor->arena, lexeme->token.text)
                                 : arena_message_list(preprocessor->arena, format, arguments);
    va_end(arguments);
    preprocessor_fail(preprocessor, lexeme->token.span, "%p", problem);
}

const char *preprocessor_intern(Preprocessor *preprocessor, const char *text)
{
    return spellings_intern(&preprocessor->spellings, text, strlen(text));
}

Lexeme lexeme_new(Preprocessor *preprocessor, TokenKind kind, const char *text, Span span)
{
    return (Lexeme){
        .token = {.kind = kind, .text = preprocessor_intern(preprocessor, text), .span = span}};
}

void lex_text(Preprocessor *preprocessor, const char *text, Span span, Lexemes *out)
{
    Lexer lexer = lexer_start(&preprocessor->spellings, source_new(preprocessor->arena, "", text));
    do {
        array_push(out, lexer_next(&lexer));
        array_last(out)->token.span = span;
    } while (array_last(out)->token.kind != TOKEN_END);
}

void spell_lexemes(const Lexemes *lexemes, int first, Text *out)
{
    for (int i = first; i < lexemes->count && lexemes->items[i].token.kind != TOKEN_END; i++) {
        if (i > first && lexemes->items[i].token.follows_space)
            text_append(out, " ");
        text_append(out, lexemes->items[i].token.text);
    }
}

Preprocessor *preprocessor_new(Arena *arena, Program *program, const CompileOptions *options,
                               Diagnostics *diagnostics)
{
    Preprocessor *preprocessor = arena_new(arena, Preprocessor);
    *preprocessor = (Preprocessor){
        .arena = arena, .program = program, .options = options, .diagnostics = diagnostics};
    spellings_start(&preprocessor->spellings, arena);
    char *folder = data_path("assets/include");
    preprocessor->system_folder = arena_string(arena, folder);
    preprocessor->libraries =
        libraries_new(arena, arena_format(arena, "%s/warpstep/libraries.txt", folder));
    free(folder);
    return preprocessor;
}

/* `definition` is "NAME" or "NAME=VALUE". */
static void predefine(Preprocessor *preprocessor, const char *definition, bool is_system)
{
    int length = (int)strcspn(definition, "=");
    const char *value = definition[length] ? definition + length + 1 : "1";
    Lexemes line = {0};
    lex_text(preprocessor, arena_format(preprocessor->arena, "%.*s %s", length, definition, value),
             NO_SPAN, &line);
    array_each (lexeme, &line)
        lexeme->is_system = is_system;
    if (line.items[0].token.kind != TOKEN_NAME || !length)
        preprocessor_fail(preprocessor, NO_SPAN, "-D%s does not begin with a macro's name",
                          definition);
    define_macro(preprocessor, &line);
    array_free(&line);
}

/* Those that never change are in the prelude. */
static void predefine_all(Preprocessor *preprocessor, Side side)
{
    static const Macro file = {.kind = MACRO_FILE}, line = {.kind = MACRO_LINE},
                       counter = {.kind = MACRO_COUNTER};
    static const struct {
        const char *name;
        const Macro *macro;
    } computed[] = {{"__FILE__", &file}, {"__LINE__", &line}, {"__COUNTER__", &counter}};
    for (int i = 0; i < COUNT_OF(computed); i++) {
        Spelling *spelling = spelling_of(preprocessor_intern(preprocessor, computed[i].name));
        spelling->macro = spelling->system_macro = computed[i].macro;
    }
    const CompileOptions *options = preprocessor->options;
    int architecture = options->architecture ? options->architecture : H100_ARCHITECTURE;
    if (side == SIDE_DEVICE)
        predefine(preprocessor, arena_format(preprocessor->arena, "__CUDA_ARCH__=%d", architecture),
                  true);
    int lanes = options->warp_size ? options->warp_size : H100_WARP_SIZE;
    predefine(preprocessor, arena_format(preprocessor->arena, "__WARP_LANES__=%d", lanes), true);
    if (options->instrument)
        predefine(preprocessor, "__INSTRUMENTED__=1", true);
    array_each (definition, &options->defines)
        predefine(preprocessor, *definition, false);
}

/* The second side keeps the files and the spellings, and forgets all macros. */
static void start_run(Preprocessor *preprocessor)
{
    array_each (each, &preprocessor->spellings.all) {
        (*each)->macro = (*each)->system_macro = NULL;
        (*each)->saved = NULL;
        (*each)->is_expanding = false;
    }
    preprocessor->run++;
    preprocessor->open_files.count = preprocessor->conditionals.count = 0;
    preprocessor->counter = preprocessor->saved_packings.count = preprocessor->packing = 0;
    preprocessor->missing = (MissingHeaders){0};
    preprocessor->spent = (Consumption){0};
    preprocessor->depends_on_side = preprocessor->failed = false;
}

static SourceFile *load_main_file(Preprocessor *preprocessor)
{
    const CompileOptions *options = preprocessor->options;
    const char *path = options->path ? options->path : "input.cu";
    SourceFile *file = options->text ? file_from_text(preprocessor, path, options->text, false)
                                     : file_from_path(preprocessor, path, false, NO_SPAN);
    if (file)
        ((Source *)file->start.source)->lines_before = options->lines_before;
    return file;
}

static void pad_tokens(Tokens *tokens, Span span)
{
    for (int i = 0; i < TOKEN_PADDING; i++)
        array_push(&tokens->list, (Token){.kind = TOKEN_END, .text = "", .span = span});
}

/* Reads up to the next TOKEN_END. The list grows outside the arena, which could not take back the
 * smaller copies. */
static bool collect_tokens(Preprocessor *preprocessor, Tokens *tokens)
{
    *tokens = (Tokens){0};
    pad_tokens(tokens, NO_SPAN);
    do {
        Lexeme lexeme = read_expanded(preprocessor);
        if (lexeme.role == LEXEME_STRAY || lexeme_is(&lexeme, "#") || lexeme_is(&lexeme, "##"))
            preprocessor_reject(preprocessor, &lexeme, "a '#' must be the first thing on its line");
        if (tokens->list.count > TOKEN_PADDING + MAX_TOKENS)
            preprocessor_fail(preprocessor, lexeme.token.span,
                              "the program is longer than the limit of %d tokens", MAX_TOKENS);
        /* The system relies on the layout of our headers' structs, so those are never packed. */
        lexeme.token.packing = lexeme.is_system ? 0 : preprocessor->packing;
        array_push(&tokens->list, lexeme.token);
    } while (array_last(&tokens->list)->kind != TOKEN_END);

    pad_tokens(tokens, array_last(&tokens->list)->span);
    arena_adopt(preprocessor->arena, tokens->list.items, tokens->list.count * sizeof(Token));
    tokens->list.items += TOKEN_PADDING;
    tokens->list.count -= 2 * TOKEN_PADDING;
    tokens->depends_on_side = preprocessor->depends_on_side;
    tokens->missing = preprocessor->missing;
    tokens->libraries = preprocessor->libraries;
    array_free(&preprocessor->pending);
    return !preprocessor->failed;
}

/* Open files are a stack, so the prelude goes on last to be read first. */
bool preprocess(Preprocessor *preprocessor, Side side, Tokens *tokens)
{
    start_run(preprocessor);
    if (!preprocessor->main_file)
        preprocessor->main_file = load_main_file(preprocessor);
    char *path =
        arena_format(preprocessor->arena, "%s/warpstep/prelude.h", preprocessor->system_folder);
    SourceFile *prelude = file_from_path(preprocessor, path, true, NO_SPAN);
    if (preprocessor->main_file && prelude) {
        predefine_all(preprocessor, side);
        open_file(preprocessor, preprocessor->main_file);
        open_file(preprocessor, prelude);
    }
    return collect_tokens(preprocessor, tokens);
}

bool preprocess_fragment(Preprocessor *preprocessor, const char *text, Tokens *tokens)
{
    assert(preprocessor->open_files.count > 0);
    Lexemes lexemes = {0};
    preprocessor->failed = false;
    lex_text(preprocessor, text, NO_SPAN, &lexemes);
    push_lexemes(preprocessor, lexemes.items, lexemes.count);
    array_free(&lexemes);
    return collect_tokens(preprocessor, tokens);
}
