/* g++ shows a template's signature as it was written, and then what its parameters stand for. An
 * instance has only finished types, so those that name a parameter are spelt from their tokens. */
#include "compiler/frontend/syntax/function_name.h"

#include "compiler/frontend/fail.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/templates.h"

typedef struct Signature {
    Parser *parser;
    const Routine *routine;
    const char *bindings; /* "T = float; int N = 4" */
} Signature;

static const char *joined(Parser *parser, const char *list, const char *separator, const char *item)
{
    return arena_format(parser->arena, "%s%s%s", list, *list ? separator : "", item);
}

static const char *gnu_spelling(Parser *parser, Type *type)
{
    static const char *const integers[TYPE_FLOAT] = {
        [TYPE_SHORT] = "short int",         [TYPE_UNSIGNED_SHORT] = "short unsigned int",
        [TYPE_LONG] = "long int",           [TYPE_UNSIGNED_LONG] = "long unsigned int",
        [TYPE_LONG_LONG] = "long long int", [TYPE_UNSIGNED_LONG_LONG] = "long long unsigned int",
    };
    Arena *arena = parser->arena;
    bool is_indirect = type->kind == TYPE_POINTER || type_is_reference(type);
    if (is_indirect && type->target->kind != TYPE_ARRAY && type->target->kind != TYPE_FUNCTION)
        return arena_format(arena, "%s%s%s", gnu_spelling(parser, type->target),
                            type->kind == TYPE_POINTER     ? "*"
                            : type->kind == TYPE_REFERENCE ? "&"
                                                           : "&&",
                            type_is_const(type) ? " const" : "");
    if (type->kind < TYPE_FLOAT && integers[type->kind])
        return arena_format(arena, "%s%s", type_is_const(type) ? "const " : "",
                            integers[type->kind]);
    return type->kind == TYPE_PACK ? arena_format(arena, "{%s}", spell(parser, type))
                                   : spell(parser, type);
}

static bool has_parameter(const Template *template, const Token *token)
{
    for (int i = 0; template && i < template->parameters.count; i++)
        if (token_is(token, template->parameters.items[i].name))
            return true;
    return false;
}

/* `name` is what the tokens declare, and ends them; NULL for none. */
static const char *written_type(Signature *signature, Type *type, const Token *first,
                                const char *name)
{
    Parser *parser = signature->parser;
    const Routine *routine = signature->routine;
    const char *text = "";
    bool is_dependent = false;
    int angles = 0;
    for (const Token *token = first; token && token->kind != TOKEN_END;
         token = token_after_group(parser, token)) {
        if ((name && token_is(token, name)) || token_is(token, "operator") || token_closes(token) ||
            (!angles && words_include("= , ; {", token->text)))
            break;
        const Keyword *keyword = keyword_of(token);
        if (token_is(token, "(") ||
            (keyword && (keyword->kind == KEYWORD_STORAGE || keyword->kind == KEYWORD_ATTRIBUTE)))
            continue;
        angles += token_is(token, "<") - (int)strspn(token->text, ">");
        is_dependent |= has_parameter(routine->template, token) ||
                        (routine->owner && has_parameter(routine->owner->template, token));
        bool is_apart =
            token_is(token - 1, ",") || (token->kind == TOKEN_NAME && token[-1].kind == TOKEN_NAME);
        text = joined(parser, text, is_apart ? " " : "", token->text);
    }
    if (!is_dependent)
        return gnu_spelling(parser, type);
    if (string_starts_with(text, "typename "))
        signature->bindings =
            joined(parser, signature->bindings, "; ",
                   arena_format(parser->arena, "%s = %s", text, gnu_spelling(parser, type)));
    return text;
}

/* Returns the parameters' names. */
static const char *add_bindings(Signature *signature, const Template *template,
                                const Types *arguments)
{
    Parser *parser = signature->parser;
    const char *names = "";
    for (int i = 0; i < arguments->count; i++) {
        const char *name = template->parameters.items[i].name;
        Type *argument = arguments->items[i];
        const char *kind =
            argument->kind == TYPE_VALUE ? gnu_spelling(parser, argument->target) : "";
        const char *binding =
            arena_format(parser->arena, "%s = %s", joined(parser, kind, " ", name),
                         gnu_spelling(parser, argument));
        signature->bindings = joined(parser, signature->bindings, "; ", binding);
        names = joined(parser, names, ", ", name);
    }
    return names;
}

static const char *qualified_name(Signature *signature)
{
    Parser *parser = signature->parser;
    const Routine *routine = signature->routine;
    const Record *owner = routine->owner;
    if (routine->template)
        add_bindings(signature, routine->template, &routine->arguments);
    if (!owner || !owner->template || owner->is_specialised)
        return routine->template ? routine->template->pattern->full_name : routine->full_name;
    return arena_format(parser->arena, "%s%s<%s>::%s", owner->template->source.scope->prefix,
                        owner->name, add_bindings(signature, owner->template, &owner->arguments),
                        routine->name);
}

const char *pretty_function_name(Parser *parser, const Routine *routine)
{
    Signature signature = {.parser = parser, .routine = routine, .bindings = ""};
    const Routine *written = routine->template ? routine->template->pattern : routine;
    const char *name = qualified_name(&signature), *list = "";
    const char *head = routine->is_virtual                    ? "virtual"
                       : routine->owner && !routine->has_this ? "static"
                                                              : "";
    if (routine->role == ROLE_FUNCTION)
        head =
            joined(parser, head, " ",
                   written_type(&signature, routine->type->target, written->tokens, routine->name));
    for (int i = 0; i < written->formals.count; i++) {
        const Formal *formal = &written->formals.items[i];
        Type *type = (i < routine->type->list.count ? routine : written)->type->list.items[i];
        list = joined(parser, list, ", ",
                      written_type(&signature, type, formal->tokens, formal->name));
    }
    if (routine->type->is_variadic)
        list = joined(parser, list, ", ", "...");
    const char *text =
        arena_format(parser->arena, "%s(%s)%s", joined(parser, head, " ", name), list,
                     routine->this_qualifiers & QUALIFIER_CONST ? " const" : "");
    return *signature.bindings
               ? arena_format(parser->arena, "%s [with %s]", text, signature.bindings)
               : text;
}

const char *plain_function_name(Parser *parser, const Routine *routine)
{
    if (routine->is_lambda)
        return "operator()";
    if (!routine->is_specialised)
        return routine->name;
    return arena_format(parser->arena, "%s<%s>", routine->name,
                        types_name(parser->arena, &routine->arguments));
}
