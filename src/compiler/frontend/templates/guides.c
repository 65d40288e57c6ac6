/* Class template argument deduction [over.match.class.deduct]: working out the arguments from an
 * initialiser, as in `std::vector v{1, 2}`.
 *
 * A template's constructors are only tokens until it has arguments, so they cannot serve. Our
 * headers declare deduction guides instead: functions marked __known__("guide"), whose result is
 * the class that is meant. */
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/templates.h"

static Nodes parse_values(Parser *parser, bool *is_list)
{
    if (token_is_identifier(parser->at.token))
        parser_advance(parser);
    bool copies = take(parser, "=");
    if ((*is_list = take(parser, "{")))
        return parse_arguments(parser, "}");
    if (copies)
        return nodes_of(parser, parse_assignment(parser), NULL);
    return take(parser, "(") ? parse_arguments(parser, ")") : (Nodes){0};
}

static Type *follow_guide(Parser *parser, const Template *template, Known kind, Nodes values)
{
    OverloadCall call = {.arguments = values, .span = here(parser)};
    array_each (entity, &template->guides)
        if (entity_signature(*entity)->attributes.known == kind)
            arena_push(parser->arena, &call.candidates, *entity);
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
    Type *type = is_list ? follow_guide(parser, template, KNOWN_LIST_GUIDE, values) : NULL;
    return type ? type : follow_guide(parser, template, KNOWN_GUIDE, values);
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
