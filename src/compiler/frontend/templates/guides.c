/* Working out a class template's arguments from its initialiser, as in `std::vector v{1, 2}`.
 *
 * A template's constructors are only tokens until it has arguments, so they cannot serve. Our
 * headers declare a function `__guide_NAME` instead, whose result is the class that is meant. */
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/templates.h"

static Nodes parse_values(Parser *parser, bool *is_list)
{
    if (token_is_identifier(parser, parser->at.token))
        parser_advance(parser);
    bool copies = take(parser, "=");
    if ((*is_list = take(parser, "{")))
        return parse_arguments(parser, "}");
    if (copies)
        return nodes_of(parser, parse_assignment(parser), NULL);
    return take(parser, "(") ? parse_arguments(parser, ")") : (Nodes){0};
}

static Type *follow_guide(Parser *parser, const Template *template, const char *prefix,
                          Nodes values)
{
    QualifiedName name = {.text = arena_format(parser->arena, "%s%s", prefix, template->name),
                          .span = here(parser)};
    OverloadCall call = {.name = &name,
                         .candidates = scope_find_inside(parser, template->source.scope, name.text),
                         .arguments = values,
                         .span = name.span};
    const Routine *guide = overload_choose(parser, &call);
    return guide && !call.ambiguous_with ? guide->type->target : NULL;
}

static Type *deduce_from(Parser *parser, Template *template, Nodes values, bool is_list)
{
    const Record *only = values.count == 1 ? values.items[0]->type->record : NULL;
    if (only && only->template == template)
        return only->type;
    if (!values.count && template->parameters.count &&
        template->parameters.items[0].default_argument)
        return instantiate_type(parser, template, &(Types){0}, here(parser));
    Type *type = is_list ? follow_guide(parser, template, "__list_guide_", values) : NULL;
    return type ? type : follow_guide(parser, template, "__guide_", values);
}

Type *deduce_class(Parser *parser, Template *template)
{
    Context start = parser->at;
    bool is_list;
    parser->at.unevaluated = true;
    parser->at.in_angles = false;
    Nodes values = parse_values(parser, &is_list);
    Type *type = deduce_from(parser, template, values, is_list);
    parser->at = start;
    return type;
}
