/* #define, and finding the macro that a name stands for. */
#include "compiler/preprocessor/internal.h"

/* Only this look-up can make the two sides differ, so it is noted here. */
const Macro *find_macro(Preprocessor *preprocessor, const Lexeme *name)
{
    if (name->token.text[0] == '_' && lexeme_is(name, "__CUDA_ARCH__"))
        preprocessor->depends_on_side = true;
    const Spelling *spelling = spelling_of(name->token.text);
    return name->is_system ? spelling->system_macro : spelling->macro;
}

/* Our headers do not expand the user's macros, but may ask about them: NDEBUG, say. */
bool is_defined(Preprocessor *preprocessor, const Lexeme *name)
{
    return find_macro(preprocessor, name) || spelling_of(name->token.text)->macro;
}

void set_macro(const Lexeme *name, const Macro *macro)
{
    Spelling *spelling = spelling_of(name->token.text);
    spelling->macro = macro;
    if (name->is_system)
        spelling->system_macro = macro;
}

/* Spellings are interned, so comparing pointers is enough. */
static int find_parameter(const Macro *macro, const char *name)
{
    for (int i = 0; i < macro->parameters.count; i++)
        if (macro->parameters.items[i] == name)
            return i;
    return NONE;
}

/* parameter = name | [name] "..." */
static const Lexeme *read_parameter(Preprocessor *preprocessor, Macro *macro, const Lexeme *at)
{
    const char *name = preprocessor_intern(preprocessor, "__VA_ARGS__");
    if (at->token.kind != TOKEN_NAME && !lexeme_is(at, "..."))
        preprocessor_reject(preprocessor, at, "expected the name of a macro parameter");
    else if (find_parameter(macro, at->token.text) != NONE)
        preprocessor_reject(preprocessor, at, "the macro already has a parameter of this name");
    else if (macro->parameters.count == MAX_MACRO_PARAMETERS)
        preprocessor_fail(preprocessor, at->token.span,
                          "the macro has more than the limit of %d parameters",
                          MAX_MACRO_PARAMETERS);
    else if (at->token.kind == TOKEN_NAME)
        name = at++->token.text;
    arena_push(preprocessor->arena, &macro->parameters, name);
    macro->is_variadic = lexeme_is(at, "...");
    return at + macro->is_variadic;
}

/* parameters = "(" [parameter {"," parameter}] ")" */
static const Lexeme *read_parameters(Preprocessor *preprocessor, Macro *macro, const Lexeme *at)
{
    if (lexeme_is(at + 1, ")"))
        return at + 2;
    do
        at = read_parameter(preprocessor, macro, at + 1);
    while (!preprocessor->failed && !macro->is_variadic && lexeme_is(at, ","));
    if (lexeme_is(at, ")"))
        return at + 1;
    preprocessor_reject(preprocessor, at,
                        "expected ',' or ')': a macro's parameters are bare names, without types");
    return at;
}

/* Parameters are marked once, here, so that expanding the macro compares no names. */
static void read_body(Preprocessor *preprocessor, Macro *macro, const Lexeme *at, int count)
{
    Lexeme *body = arena_copy(preprocessor->arena, at, (count + 1) * sizeof *at);
    macro->body = (Lexemes){.items = body,
                            .count = count,
                            .capacity = count}; /* The TOKEN_END stays, just past the count. */
    array_each (lexeme, &macro->body) {
        lexeme->parameter = (short)find_parameter(macro, lexeme->token.text);
        if (lexeme->parameter != NONE)
            lexeme->role = LEXEME_PARAMETER;
    }
    for (int i = 0; i < count; i++) {
        if (lexeme_is(&body[i], "##") && (i == 0 || i == count - 1))
            preprocessor_reject(preprocessor, &body[i], "'##' needs something on both sides");
        if (macro->kind == MACRO_FUNCTION && lexeme_is(&body[i], "#") &&
            body[i + 1].role != LEXEME_PARAMETER)
            preprocessor_reject(preprocessor, &body[i],
                                "in a macro, '#' must be followed by one of its parameters");
    }
}

static bool same_definition(const Macro *a, const Macro *b)
{
    bool same = a->kind == b->kind && a->parameters.count == b->parameters.count &&
                a->body.count == b->body.count;
    for (int i = 0; same && i < a->body.count; i++)
        same = a->body.items[i].token.text == b->body.items[i].token.text;
    return same;
}

/* Both are legal, and both lead to a puzzling error wherever the macro is used. */
static void warn_of_variable_syntax(Preprocessor *preprocessor, const Macro *macro)
{
    const Lexeme *body = macro->body.items;
    if (macro->kind != MACRO_OBJECT || macro->body.count < 2)
        return;
    if (lexeme_is(body, "="))
        preprocessor_warn(preprocessor, body->token.span,
                          "#define takes no '=': it becomes part of the macro's text");
    else if (body->token.kind == TOKEN_NUMBER && lexeme_is(array_last(&macro->body), ";"))
        preprocessor_warn(preprocessor, array_last(&macro->body)->token.span,
                          "#define takes no ';': it becomes part of the macro's text");
}

/* A "(" starts parameters only if no space comes before it [cpp.replace]. */
void define_macro(Preprocessor *preprocessor, const Lexemes *line)
{
    assert(array_last(line)->token.kind == TOKEN_END);
    const Lexeme *name = line->items, *at = name + 1;
    if (name->token.kind != TOKEN_NAME || lexeme_is(name, "defined")) {
        preprocessor_reject(preprocessor, name, "#define needs a name for the macro");
        return;
    }
    Macro *macro = arena_new(preprocessor->arena, Macro);
    macro->span = name->token.span;
    if (lexeme_is(at, "(") && !at->token.follows_space) {
        macro->kind = MACRO_FUNCTION;
        at = read_parameters(preprocessor, macro, at);
    }
    read_body(preprocessor, macro, at, (int)(array_last(line) - at));
    warn_of_variable_syntax(preprocessor, macro);

    const Spelling *old = spelling_of(name->token.text);
    if (!name->is_system && old->macro && old->macro != old->system_macro &&
        !same_definition(old->macro, macro))
        preprocessor_warn(preprocessor, macro->span,
                          "'%s' was already defined as something else; this definition replaces it",
                          old->text);
    set_macro(name, macro);
}
