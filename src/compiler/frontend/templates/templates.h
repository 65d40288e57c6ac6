/* Templates [temp], by token replay: a template is its tokens, and an instance is those tokens
 * read again with the parameters' names bound to the arguments. */
#pragma once

#include "compiler/frontend/parser.h"

typedef enum { TEMPLATE_FUNCTION, TEMPLATE_CLASS, TEMPLATE_ALIAS, TEMPLATE_VARIABLE } TemplateKind;

typedef struct TemplateParameter {
    const char *name;
    const Token *declaration; /* Of a number; NULL for a type. */
    const Token *default_argument;
    bool is_pack;
} TemplateParameter;

typedef struct Instance {
    Types arguments;
    Type *type;
    Routine *routine;
    Object *object;
} Instance;

struct Template {
    TemplateKind kind;
    Known known;
    const char *name;
    Span span;
    ARRAY(TemplateParameter) parameters;
    Deferred source;      /* What follows `template <...>`. */
    Template *definition; /* The declaration that has the body; perhaps this one. */
    ARRAY(Instance) instances;
    const char *unsupported;

    const Failure *substitution_failure; /* Of the last call, for its message. */
    Routine *pattern;                    /* A function's signature, with placeholders. */
    Record *closure;                     /* Of a lambda with auto parameters. */

    Entities guides;                             /* Of a class. */
    ARRAY(Template *) partials, outside_members; /* Of a class. */
    Types specialised_for;                       /* Of each of those. */
    const Token *specialised_at; /* The "<" of a partial specialisation's arguments. */
};

void parse_template(Parser *parser);
Types parse_template_arguments(Parser *parser);
Type *parse_value_argument(Parser *parser);
/* In a pattern, moves past an expression that depends on a placeholder and returns what stands
 * for it. Otherwise returns NULL. */
Type *parse_dependent_value(Parser *parser, bool in_angles);
/* Reads a function template's declaration here, as the current scope binds it. */
Routine *template_read_signature(Parser *parser, Template *template);
/* A scope in which each parameter's name stands for a placeholder. */
Scope *template_placeholders(Parser *parser, Template *template, Scope *parent);

/* Instantiation [temp.inst]. `written` are the arguments as the source gives them. */

/* One argument, or NULL, for each parameter. False if there are too many. */
bool template_arrange(Parser *parser, const Template *template, const Types *written, Types *out);
Type *instantiate_type(Parser *parser, Template *template, const Types *written, Span span);
Object *instantiate_variable(Parser *parser, Template *template, const Types *written, Span span);
/* NULL where the arguments do not fit the declaration. */
Routine *instantiate_function(Parser *parser, Template *template, Types arguments, Span span);
void instantiate_class_body(Parser *parser, Record *record);
void instantiate_outside_members(Parser *parser, Record *record);
void instantiate_function_body(Parser *parser, Routine *routine);
/* With its packs spread out again. */
Types record_written_arguments(Parser *parser, const Record *record);

/* Deduction [temp.deduct]. Those that give a Routine give NULL where the template does not fit. */

Routine *deduce_call(Parser *parser, Template *template, const QualifiedName *name,
                     const Nodes *arguments);
/* `type` is the function type wanted, or NULL for any. */
Routine *deduce_function(Parser *parser, Template *template, const QualifiedName *name, Type *type);
bool deduce_list(Parser *parser, const Template *template, const Types *patterns,
                 const Types *actual, Types *deduced);
/* `count` is the number of a call's arguments, or NONE where there is no call. */
bool template_is_more_specialised(Parser *parser, const Template *a, const Template *b, int count);
/* `declared`, with its `auto` worked out from the value. */
Type *deduce_auto(Parser *parser, Type *declared, Node *value);
/* What decltype gives. */
Type *declared_type(Parser *parser, const Node *node);
/* Looks at the variable or the arguments that follow; NULL where they do not tell. */
Type *deduce_class(Parser *parser, Template *template);
