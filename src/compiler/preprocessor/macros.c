/* Macro expansion (C11 6.10.3). A macro's replacement is pushed on a stack of pending lexemes and
 * read again from there. A marker lies beneath it; until that is read, the macro may not expand. */
#include "compiler/preprocessor/internal.h"

typedef struct MacroArgument {
    Lexemes written;
    Lexemes expanded; /* Ends with TOKEN_END; empty until it is first needed. */
} MacroArgument;

typedef struct Invocation {
    const Macro *macro;
    Lexeme name;
    ARRAY(MacroArgument) arguments;
    Lexemes result;
    bool is_pasting;    /* The last thing in the body was "##". */
    bool left_is_empty; /* What precedes it gave no lexemes. */
} Invocation;

/* Our headers' macros make half of a small program's tokens, so their lists grow in one step. */
static void reserve(Lexemes *lexemes, int more)
{
    if (lexemes->count + more <= lexemes->capacity)
        return;
    lexemes->capacity = 2 * (lexemes->count + more);
    lexemes->items = reallocate(lexemes->items, (size_t)lexemes->capacity * sizeof(Lexeme));
}

void push_lexemes(Preprocessor *preprocessor, const Lexeme *lexemes, int count)
{
    Lexemes *pending = &preprocessor->pending;
    reserve(pending, count);
    int top = pending->count;
    while (count > 0)
        pending->items[top++] = lexemes[--count];
    pending->count = top;
}

/* A macro's name that is met inside its own expansion never expands, not even later
 * [cpp.rescan]. It is said to be "painted blue". */
Lexeme read_unexpanded(Preprocessor *preprocessor)
{
    Lexemes *pending = &preprocessor->pending;
    Lexeme lexeme;
    while (!preprocessor->failed) {
        if (!pending->count) {
            if (read_from_files(preprocessor, &lexeme))
                return lexeme;
            continue;
        }
        lexeme = pending->items[--pending->count];
        Spelling *spelling = spelling_of(lexeme.token.text);
        if (lexeme.role != LEXEME_MACRO_END) {
            if (spelling->is_expanding)
                lexeme.role = LEXEME_FINAL;
            return lexeme;
        }
        spelling->is_expanding = false;
    }
    return lexeme_new(preprocessor, TOKEN_END, "", NO_SPAN);
}

bool spend_on_tokens(Preprocessor *preprocessor, Span span, int count)
{
    preprocessor->spent.expanded_tokens += count;
    if (preprocessor->spent.expanded_tokens > MAX_EXPANDED_TOKENS)
        preprocessor_fail(preprocessor, span, "macros expand to more than the limit of %d tokens",
                          MAX_EXPANDED_TOKENS);
    return !preprocessor->failed;
}

static bool spend_on_text(Preprocessor *preprocessor, Span span, size_t bytes)
{
    preprocessor->spent.made_bytes += (int64_t)bytes;
    if (preprocessor->spent.made_bytes > MAX_MADE_BYTES)
        preprocessor_fail(preprocessor, span, "macros make more than the limit of %d MiB of text",
                          MAX_MADE_BYTES >> 20);
    return !preprocessor->failed;
}

/* The TOKEN_END is a fence: a macro at the end of the list cannot take arguments from beyond it. */
void expand_lexemes(Preprocessor *preprocessor, const Lexemes *lexemes, Lexemes *out)
{
    if (!lexemes->count || array_last(lexemes)->token.kind != TOKEN_END)
        array_push(&preprocessor->pending, lexeme_new(preprocessor, TOKEN_END, "", NO_SPAN));
    push_lexemes(preprocessor, lexemes->items, lexemes->count);
    do
        array_push(out, read_expanded(preprocessor));
    while (array_last(out)->token.kind != TOKEN_END);
}

/* `F()` has one empty argument, which also serves a macro that takes none. */
static void check_argument_count(Preprocessor *preprocessor, Invocation *call)
{
    int wanted = call->macro->parameters.count, given = call->arguments.count;
    if (!wanted && given == 1 && !call->arguments.items[0].written.count)
        return;
    if (call->macro->is_variadic && given == wanted - 1)
        array_push(&call->arguments, (MacroArgument){0});
    else if (given != wanted)
        preprocessor_fail(preprocessor, call->name.token.span,
                          wanted == 1 ? "the macro '%s' takes %d argument, but is given %d"
                                      : "the macro '%s' takes %d arguments, but is given %d",
                          call->name.token.text, wanted, given);
}

/* Reads up to the closing parenthesis, and widens the call's span to it where it can. */
static void read_arguments(Preprocessor *preprocessor, Invocation *call)
{
    Span *span = &call->name.token.span;
    array_push(&call->arguments, (MacroArgument){0});
    for (int depth = 0; spend_on_tokens(preprocessor, *span, 1);) {
        Lexeme lexeme = read_unexpanded(preprocessor);
        Span last = lexeme.token.span;
        depth += lexeme_is(&lexeme, "(") - lexeme_is(&lexeme, ")");
        bool takes_rest =
            call->macro->is_variadic && call->arguments.count == call->macro->parameters.count;
        if (lexeme.token.kind == TOKEN_END) {
            preprocessor_fail(preprocessor, *span, "this use of the macro '%s' has no closing ')'",
                              call->name.token.text);
        } else if (depth < 0) {
            if (last.source == span->source && last.line == span->line)
                span->length = MAXIMUM(span->length, last.column + last.length - span->column);
            check_argument_count(preprocessor, call);
            return;
        } else if (!depth && lexeme_is(&lexeme, ",") && !takes_rest) {
            array_push(&call->arguments, (MacroArgument){0});
        } else if (lexeme.role == LEXEME_STRAY && strpbrk(lexeme.token.text, "\"'")) {
            preprocessor_fail(preprocessor, last, "%p",
                              describe_stray(preprocessor->arena, lexeme.token.text));
        } else {
            array_push(&array_last(&call->arguments)->written, lexeme);
        }
    }
}

/* An argument is expanded by itself before it is put in [cpp.subst], and only once however often
 * it is used. */
static const Lexemes *expanded_argument(Preprocessor *preprocessor, Invocation *call, int index)
{
    MacroArgument *argument = &call->arguments.items[index];
    if (argument->expanded.count)
        return &argument->expanded;
    if (++preprocessor->argument_depth > MAX_ARGUMENT_DEPTH)
        preprocessor_fail(preprocessor, call->name.token.span,
                          "macros are nested deeper than the limit of %d", MAX_ARGUMENT_DEPTH);
    expand_lexemes(preprocessor, &argument->written, &argument->expanded);
    preprocessor->argument_depth--;
    return &argument->expanded;
}

/* A lexeme that the macro itself contributes: it takes the place of the macro's use. */
static Lexeme placed(const Invocation *call, Lexeme lexeme)
{
    lexeme.token.span = call->name.token.span;
    lexeme.token.from_macro = true;
    return lexeme;
}

static void append_escaped(Text *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n')
            text_append(out, "\\");
        text_append_bytes(out, *text == '\n' ? "n" : text, 1);
    }
}

/* The # operator [cpp.stringize]. */
static Lexeme stringify(Preprocessor *preprocessor, const Invocation *call, const Lexemes *argument)
{
    Text text = {0};
    text_append(&text, "\"");
    array_each (lexeme, argument) {
        if (!spend_on_text(preprocessor, call->name.token.span, strlen(lexeme->token.text) + 1))
            break;
        if (lexeme > argument->items && lexeme->token.follows_space)
            text_append(&text, " ");
        if (lexeme->token.kind == TOKEN_STRING || lexeme->token.kind == TOKEN_CHARACTER)
            append_escaped(&text, lexeme->token.text);
        else
            text_append(&text, lexeme->token.text);
    }
    text_append(&text, "\"");
    Lexeme string = {0};
    if (!lexeme_from_text(&preprocessor->spellings, text_string(&text), &string))
        preprocessor_reject(preprocessor, &call->name, "'#' cannot make a string of this argument");
    text_free(&text);
    return placed(call, string);
}

/* The ## operator [cpp.concat]. */
static void paste(Preprocessor *preprocessor, const Invocation *call, Lexeme *left,
                  const Lexeme *right)
{
    const char *first = left->token.text, *second = right->token.text;
    const char *stray = left->role == LEXEME_STRAY    ? first
                        : right->role == LEXEME_STRAY ? second
                                                      : NULL;
    if (stray)
        preprocessor_fail(preprocessor, call->name.token.span, "%p",
                          describe_stray(preprocessor->arena, stray));
    char *joined = string_format("%s%s", first, second);
    if (spend_on_text(preprocessor, call->name.token.span, strlen(joined)) &&
        !lexeme_from_text(&preprocessor->spellings, joined, left))
        preprocessor_fail(preprocessor, call->name.token.span,
                          "'##' joins '%s' and '%s' into something that is not one token", first,
                          second);
    left->is_system &= right->is_system;
    *left = placed(call, *left);
    free(joined);
}

/* Adds what one element of the body stands for. An empty side of "##" leaves the other alone. */
static void emit(Preprocessor *preprocessor, Invocation *call, const Lexeme *element,
                 const Lexeme *lexemes, int count)
{
    bool pastes = call->is_pasting && !call->left_is_empty && count;
    call->left_is_empty = !count && (!call->is_pasting || call->left_is_empty);
    call->is_pasting = false;
    if (!spend_on_tokens(preprocessor, call->name.token.span, MAXIMUM(count, 1)))
        return;
    if (pastes)
        paste(preprocessor, call, array_last(&call->result), lexemes);
    reserve(&call->result, count);
    for (int i = pastes; i < count; i++) {
        Lexeme *added = &call->result.items[call->result.count++];
        *added = lexemes[i];
        added->token.starts_line = false;
        if (i == 0)
            added->token.follows_space = element->token.follows_space;
    }
}

/* Adds the body's own lexemes from `at`, up to one that may need more than copying. Returns the
 * last. */
static const Lexeme *emit_plain(Preprocessor *preprocessor, Invocation *call, const Lexeme *at,
                                const Lexeme *end)
{
    Lexeme first = placed(call, *at);
    emit(preprocessor, call, at, &first, 1);
    reserve(&call->result, (int)(end - at));
    Lexeme *start = call->result.items + call->result.count, *added = start;
    for (; at + 1 < end && at[1].role != LEXEME_PARAMETER && at[1].token.text[0] != '#' &&
           !call->macro->is_variadic;
         added++) {
        *added = placed(call, *++at);
        added->token.starts_line = false;
    }
    call->result.count += (int)(added - start);
    spend_on_tokens(preprocessor, call->name.token.span, (int)(added - start));
    return at;
}

/* Beside "##" an argument is used as it was written. */
static void emit_argument(Preprocessor *preprocessor, Invocation *call, const Lexeme *parameter)
{
    assert(call->arguments.items); /* Only a function-like macro has parameters. */
    const Lexemes *written = &call->arguments.items[parameter->parameter].written;
    bool is_rest = call->macro->is_variadic && parameter->parameter == call->arguments.count - 1;
    /* In gcc's `, ## __VA_ARGS__` nothing is pasted: the comma goes if no argument follows it. */
    if (call->is_pasting && is_rest && lexeme_is(parameter - 2, ",") && call->result.count) {
        call->result.count -= !written->count;
        call->left_is_empty = true;
    }
    if (call->is_pasting || lexeme_is(parameter + 1, "##")) {
        emit(preprocessor, call, parameter, written->items, written->count);
    } else {
        const Lexemes *expanded = expanded_argument(preprocessor, call, parameter->parameter);
        emit(preprocessor, call, parameter, expanded->items, expanded->count - 1);
    }
}

static void substitute(Preprocessor *preprocessor, Invocation *call, const Lexeme *at,
                       const Lexeme *end);

/* `__VA_OPT__(...)` stands for its contents if there are variadic arguments. Returns its ")". */
static const Lexeme *substitute_optional(Preprocessor *preprocessor, Invocation *call,
                                         const Lexeme *at, const Lexeme *end)
{
    const Lexeme *close = at + 2;
    for (int depth = 0; close < end && !lexeme_is(close, "__VA_OPT__"); close++) {
        depth += lexeme_is(close, "(") - lexeme_is(close, ")");
        if (depth < 0)
            break;
    }
    if (!lexeme_is(close, ")") || lexeme_is(at + 2, "##"))
        preprocessor_reject(preprocessor, at, "this __VA_OPT__( is not properly closed");
    else if (expanded_argument(preprocessor, call, call->arguments.count - 1)->count > 1)
        substitute(preprocessor, call, at + 2, close);
    else
        emit(preprocessor, call, at, at, 0);
    return close;
}

static void substitute(Preprocessor *preprocessor, Invocation *call, const Lexeme *at,
                       const Lexeme *end)
{
    for (; at < end && !preprocessor->failed; at++) {
        if (at->role == LEXEME_PARAMETER) {
            emit_argument(preprocessor, call, at);
        } else if (lexeme_is(at, "##")) {
            call->is_pasting = true;
        } else if (lexeme_is(at, "#") && call->macro->kind == MACRO_FUNCTION) {
            Lexeme string =
                stringify(preprocessor, call, &call->arguments.items[at[1].parameter].written);
            emit(preprocessor, call, at++, &string, 1);
        } else if (call->macro->is_variadic && lexeme_is(at, "__VA_OPT__") &&
                   lexeme_is(at + 1, "(")) {
            at = substitute_optional(preprocessor, call, at, end);
        } else {
            at = emit_plain(preprocessor, call, at, end);
        }
    }
}

static void expand(Preprocessor *preprocessor, const Macro *macro, const Lexeme *name)
{
    Invocation call = {.macro = macro, .name = *name, .left_is_empty = true};
    if (macro->kind == MACRO_FUNCTION)
        read_arguments(preprocessor, &call);
    reserve(&call.result, macro->body.count);
    substitute(preprocessor, &call, macro->body.items, macro->body.items + macro->body.count);
    if (call.result.count) {
        call.result.items[0].token.follows_space = name->token.follows_space;
        call.result.items[0].token.starts_line = name->token.starts_line;
    }
    /* The result is read again, together with what follows it [cpp.rescan]. */
    call.name.role = LEXEME_MACRO_END;
    push_lexemes(preprocessor, &call.name, 1);
    push_lexemes(preprocessor, call.result.items, call.result.count);
    spelling_of(name->token.text)->is_expanding = true;

    array_each (argument, &call.arguments) {
        array_free(&argument->written);
        array_free(&argument->expanded);
    }
    array_free(&call.arguments);
    array_free(&call.result);
}

static void compute(Preprocessor *preprocessor, MacroKind kind, Lexeme *lexeme)
{
    assert(kind == MACRO_FILE || kind == MACRO_LINE || kind == MACRO_COUNTER);
    const OpenFile *file = array_last(&preprocessor->open_files);
    Text text = {0};
    if (kind == MACRO_FILE) {
        text_append(&text, "\"");
        append_escaped(&text, file->name);
        text_append(&text, "\"");
    } else {
        text_format(&text, "%lld",
                    (long long)(kind == MACRO_LINE ? lexeme->token.span.line + file->line_shift
                                                   : preprocessor->counter++));
    }
    lexeme_from_text(&preprocessor->spellings, text_string(&text), lexeme);
    lexeme->token.from_macro = true;
    text_free(&text);
}

/* The name of a function-like macro is an ordinary name unless a "(" follows. */
static bool accept_parenthesis(Preprocessor *preprocessor)
{
    Lexeme next = read_unexpanded(preprocessor);
    if (!lexeme_is(&next, "("))
        push_lexemes(preprocessor, &next, 1);
    return lexeme_is(&next, "(");
}

/* "_Pragma" "(" string ")" */
static void read_pragma_operator(Preprocessor *preprocessor, const Lexeme *name)
{
    preprocessor->argument_depth++; /* So that a _Pragma in the operand does not recurse. */
    Lexeme open = read_expanded(preprocessor), string = read_expanded(preprocessor),
           close = read_expanded(preprocessor);
    preprocessor->argument_depth--;
    Text text = {0};
    Lexemes words = {0};
    if (!lexeme_is(&open, "(") || string.token.kind != TOKEN_STRING || !lexeme_is(&close, ")")) {
        preprocessor_reject(preprocessor, name, "_Pragma takes one string, in parentheses");
    } else if (literal_string(&string.token, &text, preprocessor->diagnostics)) {
        lex_text(preprocessor, text_string(&text), name->token.span, &words);
        spend_on_tokens(preprocessor, name->token.span, (int)text.length);
        obey_pragma(preprocessor, &words);
    } else {
        preprocessor->failed = true;
    }
    text_free(&text);
    array_free(&words);
}

/* A word such as `and` becomes its symbol last of all, since '#' must see it as it was spelt. */
static Lexeme as_operator(Lexeme word)
{
    const char *symbol = spelling_of(word.token.text)->stands_for;
    if (symbol) {
        word.token.kind = TOKEN_PUNCTUATION;
        word.token.text = symbol;
    }
    return word;
}

Lexeme read_expanded(Preprocessor *preprocessor)
{
    for (;;) {
        Lexeme lexeme = read_unexpanded(preprocessor);
        if (lexeme.token.kind != TOKEN_NAME || lexeme.role == LEXEME_FINAL)
            return lexeme;
        const Macro *macro = find_macro(preprocessor, &lexeme);
        if (preprocessor->in_condition &&
            (lexeme_is(&lexeme, "defined") || lexeme_is(&lexeme, "__has_include"))) {
            evaluate_defined_or_has_include(preprocessor, &lexeme);
            return lexeme;
        }
        /* A _Pragma in an argument waits until that argument is put in its place. */
        if (!macro && !preprocessor->argument_depth && lexeme_is(&lexeme, "_Pragma")) {
            read_pragma_operator(preprocessor, &lexeme);
        } else if (!macro || (macro->kind == MACRO_FUNCTION && !accept_parenthesis(preprocessor))) {
            return preprocessor->argument_depth ? lexeme : as_operator(lexeme);
        } else if (macro->kind == MACRO_OBJECT || macro->kind == MACRO_FUNCTION) {
            expand(preprocessor, macro, &lexeme);
        } else {
            compute(preprocessor, macro->kind, &lexeme);
            return lexeme;
        }
    }
}
