/* Reading a function's body, once something wants it.
 *
 * A declaration only notes where the body's tokens are. The user's functions are read at once,
 * so that their mistakes are reported. Those of our headers and of templates wait until they are
 * referenced, which is why an unused header costs little. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/statement.h"
#include "compiler/frontend/templates/templates.h"

/* CUDA's limit since version 12.1. */
enum { MAX_KERNEL_ARGUMENT_BYTES = 32764 };

Object *declare_formal(Parser *parser, const Formal *formal, Entity *pack)
{
    Entity entity = {.kind = ENTITY_OBJECT,
                     .name = formal->name,
                     .span = formal->span,
                     .object = object_new(parser, formal->name, formal->type, formal->span)};
    if (pack && formal->is_from_pack)
        arena_push(parser->arena, &pack->elements,
                   arena_copy(parser->arena, &entity, sizeof entity));
    else if (formal->name)
        scope_declare(parser, parser->at.scope, entity);
    return entity.object;
}

void routine_reference(Parser *parser, Routine *routine, Span span)
{
    if (parser->at.unevaluated)
        return;
    if (parser->at.routine)
        arena_push(parser->arena, &parser->at.routine->callees, routine);
    if (routine->is_referenced)
        return;
    routine->is_referenced = true;
    routine->needed_at = span_is_system(span) ? parser->at.blame : span;
    arena_push(parser->arena, &parser->referenced, routine);
    if (routine->attributes.is_global)
        arena_push(parser->arena, &parser->unit->kernels, routine);
    /* Which of them runs is known only once the linker knows the caller's side. */
    if (routine->twin)
        routine_reference(parser, routine->twin, span);
    if (routine->hidden)
        routine_reference(parser, routine->hidden, span);
}

/* In a lambda, `this` must go on meaning the enclosing method's object, so the lambda's own gets
 * no name. */
static void declare_parameters(Parser *parser, Routine *routine)
{
    Scope *scope = parser->at.scope;
    if (routine->has_this) {
        Type *self = type_qualified(parser->arena, routine->owner->type, routine->this_qualifiers);
        routine->this_object =
            object_new(parser, "this", type_pointer(parser->arena, self), routine->span);
        if (!routine->is_lambda)
            scope_add(
                parser, scope,
                (Entity){.kind = ENTITY_OBJECT, .name = "this", .object = routine->this_object});
    }
    Entity *pack =
        routine->pack_name
            ? scope_add(parser, scope, (Entity){.kind = ENTITY_PACK, .name = routine->pack_name})
            : NULL;
    array_each (formal, &routine->formals) {
        type_require_complete(parser, formal->type, formal->span);
        arena_push(parser->arena, &routine->parameters, declare_formal(parser, formal, pack));
    }
    if (routine->type->is_variadic)
        routine->rest_object = object_new(
            parser, NULL, type_pointer(parser->arena, type_basic(TYPE_CHAR)), routine->span);
}

static void check_kernel_parameters(Parser *parser, const Routine *kernel)
{
    if (kernel_argument_offset(kernel->type, NONE) > MAX_KERNEL_ARGUMENT_BYTES)
        parser_fail(parser, kernel->span,
                    "a kernel's arguments may take %d bytes at most; pass a "
                    "pointer to the data instead",
                    MAX_KERNEL_ARGUMENT_BYTES);
}

/* An `auto` result that no return statement has settled is void. */
static void settle_result(Parser *parser, Routine *routine, const Node *body)
{
    Type *result = routine->type->target;
    if (type_has_auto(result)) {
        struct Type type = *routine->type;
        type.target = type_basic(TYPE_VOID);
        routine->type = type_new(parser->arena, type);
        return;
    }
    if (result->kind == TYPE_VOID || routine->is_generated ||
        string_equal(routine->full_name, "main"))
        return;
    if (parser->at.body->returns_value)
        warn_of_missing_return(parser, routine, body);
    else if (!parser->at.body->throws)
        parser_warn(parser, routine->span, "'%s' should return '%s', but has no return statement",
                    routine->name, spell(parser, result));
}

/* The named return value optimisation (NRVO) [class.copy.elision]: a variable that every path
 * returns is built in the caller's place and never copied. C++ only allows this, but compilers
 * all do it, and a class that owns memory may depend on it. */
static void elide_returned_copy(Parser *parser, Routine *routine)
{
    Object *object = parser->at.body->returned;
    if (!object || object->scope != parser->at.scope || parser->at.body->has_labels ||
        type_is_plain(object->type) || object->type->record != routine->type->target->record)
        return;
    array_each (parameter, &routine->parameters)
        if (*parameter == object)
            return;
    routine->result_object = object;
}

/* All that the function does, with what the compiler adds to a constructor or a destructor. */
static Node *parse_whole_body(Parser *parser)
{
    Routine *routine = parser->at.routine;
    Node *body = node_statement(parser, NODE_BLOCK, routine->span);
    if (routine->role == ROLE_CONSTRUCTOR)
        node_append(parser, body, parse_member_initialisers(parser, routine));
    if (routine->role == ROLE_DESTRUCTOR) {
        node_append(parser, body, point_at_own_vtable(parser, routine));
        node_append(parser, body, destroy_members(parser, routine));
    }
    if (!routine->is_generated)
        node_append(parser, body, parse_function_block(parser));
    else if (routine->role == ROLE_FUNCTION)
        node_append(parser, body, generate_assignment(parser, routine));
    return body;
}

static void read_body(Parser *parser, void *data)
{
    Routine *routine = data;
    /* A generated body has no tokens, but the parser must stand somewhere. */
    Deferred source = {.token = routine->source.token ? routine->source.token : parser->at.token,
                       .scope = routine->source.scope};
    Context outer = parser_visit(parser, source, routine->needed_at);
    parser->at.routine = routine;
    parser->at.body = arena_new(parser->arena, Body);
    parser->at.template_depth = routine->template_depth;
    scope_enter(parser);
    parser->at.scope->prefix = arena_format(parser->arena, "%s::", routine->full_name);
    declare_parameters(parser, routine);
    if (routine->attributes.is_global)
        check_kernel_parameters(parser, routine);
    if (routine->type->target->kind == TYPE_RECORD)
        type_require_complete(parser, routine->type->target, routine->span);

    /* The object is gone when these handlers end, so they cannot just return [except.handle]. */
    bool rethrows = routine->role == ROLE_CONSTRUCTOR || routine->role == ROLE_DESTRUCTOR;
    Node *body = !routine->is_generated && at(parser, "try")
                     ? parse_try_block(parser, parse_whole_body, rethrows)
                     : parse_whole_body(parser);
    resolve_gotos(parser);
    routine->last_line =
        routine->is_generated ? routine->span.line : parser->at.token[-1].span.line;
    settle_result(parser, routine, body);
    elide_returned_copy(parser, routine);
    warn_of_unset_variables(parser);
    scope_leave(parser);
    assert(!routine->body);
    routine->body = body;
    parser->at = outer;
}

/* A body that is being read already is a recursive call, and needs nothing more. */
void routine_define(Parser *parser, Routine *routine)
{
    if (routine->failure)
        parser_raise(parser, routine->failure);
    if (routine->body || routine->is_being_defined)
        return;
    if (!routine->source.token && routine->owner)
        instantiate_outside_members(parser, routine->owner);
    if (!routine->source.token && routine->template)
        instantiate_function_body(parser, routine);
    if (!routine->source.token && !routine->is_generated)
        return;
    /* A class inside the body is an outermost one, even if another is open where we came from. */
    int class_depth = parser->class_depth;
    parser->class_depth = 0;
    routine->is_being_defined = true;
    bool is_read = parser_try(parser, read_body, routine);
    routine->is_being_defined = false;
    parser->class_depth = class_depth;
    if (!is_read)
        parser_raise(parser, routine->failure = parser->failure);
}

static void define_action(Parser *parser, void *routine)
{
    routine_define(parser, routine);
}

void routine_check(Parser *parser, Routine *routine)
{
    if (parser_try(parser, define_action, routine))
        return;
    routine->failure = parser->failure;
    /* A lesson takes only the kernels from a file, so its host code may be beyond us. */
    bool is_unwanted = parser->options->kernels_only && routine->sides == ON_HOST;
    if (!parser->failure->is_unsupported && !is_unwanted)
        parser_raise(parser, parser->failure);
}

Type *routine_result(Parser *parser, Routine *routine, Span span)
{
    if (type_has_auto(routine->type->target)) {
        if (!routine->needed_at.source)
            routine->needed_at = span_is_system(span) ? parser->at.blame : span;
        routine_define(parser, routine);
    }
    if (type_has_auto(routine->type->target))
        parser_fail(parser, span, "'%s' is used before its return type is known", routine->name);
    return routine->type->target;
}
