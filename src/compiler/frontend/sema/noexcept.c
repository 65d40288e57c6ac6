/* Which functions promise not to throw [except.spec], and the noexcept operator. It goes by what
 * is declared. What can really throw is found later, by lowering/throw_analysis.c. */
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/exceptions.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

bool function_type_is_noexcept(Parser *parser, Type *function)
{
    assert(function->kind == TYPE_FUNCTION);
    ExceptionSpecification *specification = function->exceptions;
    if (specification && specification->condition.token) {
        Context outer = parser_visit(parser, specification->condition, here(parser));
        Node *condition = convert_to_condition(parser, parse_enclosed(parser, ")"));
        specification->is_noexcept = require_constant(parser, condition, NEEDED_FOR_NOEXCEPT)->bits;
        specification->condition.token = NULL;
        parser->at = outer;
    }
    return specification && specification->is_noexcept;
}

static bool is_destroyed_quietly(Parser *parser, Type *type)
{
    return !type || !type_needs_destruction(type) ||
           routine_is_noexcept(parser, type_innermost(type)->record->destructor);
}

bool routine_is_noexcept(Parser *parser, const Routine *routine)
{
    if (routine->type->exceptions)
        return function_type_is_noexcept(parser, routine->type);
    if (routine->role != ROLE_DESTRUCTOR)
        return routine->attributes.is_trap || routine->attributes.instruction ||
               string_starts_with(routine->name, "operator delete");
    /* A destructor that says nothing promises as much as those of its parts do. */
    array_each (member, &routine->owner->members)
        if (!is_destroyed_quietly(parser, (*member)->type))
            return false;
    return is_destroyed_quietly(parser, routine->owner->base);
}

static bool call_is_potentially_throwing(Parser *parser, const Node *call)
{
    Routine *routine = call->routine ? call->routine : call->overridden;
    if (!routine)
        return !function_type_is_noexcept(parser, call->left->type->target);
    if (!routine->is_generated || routine->type->exceptions || routine->role == ROLE_DESTRUCTOR)
        return !routine_is_noexcept(parser, routine);
    /* What the compiler writes promises as much as the functions that it calls. */
    routine_define(parser, routine);
    return !routine->body || is_potentially_throwing(parser, routine->body);
}

bool is_potentially_throwing(Parser *parser, const Node *expression)
{
    parser_check_stack(parser, expression->span);
    ConstNodes waiting = {0};
    arena_push(parser->arena, &waiting, expression);
    while (waiting.count) {
        const Node *node = waiting.items[--waiting.count];
        bool is_call = node->kind == NODE_CALL || node->kind == NODE_CONSTRUCT;
        if (node->kind == NODE_THROW || (is_call && call_is_potentially_throwing(parser, node)))
            return true;
        node_add_children(parser->arena, node, &waiting);
    }
    return false;
}
