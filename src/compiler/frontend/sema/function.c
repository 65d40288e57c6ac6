/* Declaring functions, and reading their bodies once they are wanted. */
#include "compiler/frontend/parser.h"

/* CUDA's limit since version 12.1. */
enum { MAX_KERNEL_ARGUMENT_BYTES = 32764 };

const char *routine_key(const Routine *routine)
{
    switch (routine->role) {
    case ROLE_CONSTRUCTOR: return CONSTRUCTOR_NAME;
    case ROLE_CONVERSION: return CONVERSION_NAME;
    default: return routine->name;
    }
}

bool name_is_assignment(const char *name)
{
    return string_starts_with(name, "operator") && string_ends_with(name, "=") &&
           !operator_precedence(name + strlen("operator"));
}

const char *routine_signature(Parser *parser, const Routine *routine)
{
    return arena_format(parser->arena, "%s(%s)", routine->name,
                        types_name(parser->arena, &routine->type->list));
}

uint64_t kernel_argument_offset(Type *kernel, int index)
{
    uint64_t offset = 0;
    for (int i = 0; i < kernel->list.count; i++) {
        offset = ROUND_UP(offset, (uint64_t)type_alignment(kernel->list.items[i]));
        if (i == index)
            break;
        offset += type_size(kernel->list.items[i]);
    }
    return offset;
}

static void check_kernel(Parser *parser, const Routine *kernel)
{
    Type *result = kernel->type->target;
    if (result->kind != TYPE_VOID && !result->is_dependent)
        parser_fail(parser, kernel->span,
                    "a kernel must return void; to hand back a result, "
                    "write it through a pointer parameter");
    if (kernel->attributes.is_host || kernel->attributes.is_device)
        parser_fail(parser, kernel->span,
                    "a __global__ function cannot also be __host__ or __device__");
    if (kernel->has_this || kernel->type->is_variadic)
        parser_fail(parser, kernel->span, "a kernel cannot be a method or take '...'");
}

static void set_role(Parser *parser, Routine *routine, const Specifiers *specifiers,
                     const Name *name)
{
    if (name->is_destructor) {
        routine->role = ROLE_DESTRUCTOR;
        routine->name = arena_format(parser->arena, "~%s", name->text);
    } else if (name->conversion) {
        routine->role = ROLE_CONVERSION;
        routine->name = arena_format(parser->arena, "operator %s", spell(parser, name->conversion));
    } else if (!specifiers->type) {
        routine->role = ROLE_CONSTRUCTOR;
    }
    if (routine->role == ROLE_FUNCTION && string_starts_with(routine->name, "operator "))
        routine->has_this = false; /* new and delete */
    if (routine->role != ROLE_FUNCTION && !routine->has_this)
        parser_fail(parser, name->span, "'%s' needs a return type, or must be inside a class",
                    routine->name);
}

Routine *routine_new(Parser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
    const Attributes *attributes = &declarator->attributes;
    Scope *home = scope_declaring(declarator->scope);
    if (home->kind != SCOPE_CLASS ||
        ((specifiers->storage & IS_FRIEND) && !declarator->name.qualifier))
        home = scope_namespace(home);
    Routine *routine = arena_new(parser->arena, Routine);
    *routine = (Routine){
        .name = declarator->name.text,
        .span = declarator->name.span,
        .type = declarator->type,
        .attributes = *attributes,
        .formals = declarator->formals,
        .pack_name = declarator->pack_name,
        .owner = home->record,
        .this_qualifiers = declarator->this_qualifiers,
        .has_this = home->record && !(specifiers->storage & IS_STATIC),
        .is_explicit = specifiers->storage & IS_EXPLICIT,
        .is_constexpr = specifiers->storage & IS_CONSTEXPR,
        .is_virtual = specifiers->storage & IS_VIRTUAL,
        .source.scope = declarator->scope,
        .template_depth = parser->at.template_depth,
    };
    bool on_device = attributes->is_device || attributes->is_global;
    routine->sides =
        (on_device ? ON_DEVICE : 0) | (attributes->is_host || !on_device ? ON_HOST : 0);
    if (routine->is_constexpr)
        routine->sides = ON_BOTH;
    set_role(parser, routine, specifiers, &declarator->name);
    if (routine->is_virtual &&
        (!routine->has_this || routine->role == ROLE_CONSTRUCTOR || parser->at.in_pattern))
        parser_fail(parser, routine->span,
                    "only an ordinary method or a destructor can be virtual");
    routine->full_name = *home->prefix
                             ? arena_format(parser->arena, "%s%s", home->prefix, routine->name)
                             : routine->name;
    for (int i = routine->formals.count; i < routine->type->list.count; i++)
        arena_push(parser->arena, &routine->formals,
                   (Formal){.span = routine->span, .type = routine->type->list.items[i]});
    if (attributes->is_global)
        check_kernel(parser, routine);
    return routine;
}

Routine *routine_for_host(Parser *parser, const char *name, Span span)
{
    Type *type =
        type_new(parser->arena, (struct Type){TYPE_FUNCTION, .target = type_basic(TYPE_VOID)});
    Routine routine = {name, name, span, type, .sides = ON_HOST, .last_line = span.line};
    return arena_copy(parser->arena, &routine, sizeof routine);
}

static void skip_member_initialisers(Parser *parser)
{
    do {
        while (!at(parser, "(") && !at(parser, "{") && !at(parser, ";") && !at(parser, ""))
            parser_advance(parser);
        parser->at.token = token_after_group(parser, parser->at.token);
    } while (take(parser, ","));
}

bool routine_take_body(Parser *parser, Routine *routine)
{
    while (at(parser, "override") || at(parser, "final"))
        routine->must_override |= token_is(parser_advance(parser), "override");
    if (routine->has_this && at(parser, "=") && token_is(peek(parser), "0")) {
        routine->is_pure = true;
        parser->at.token += 2;
        return false;
    }
    if (take(parser, "=")) {
        routine->is_deleted = take(parser, "delete");
        if (!routine->is_deleted) {
            parser_expect(parser, "default");
            if (!routine->has_this ||
                (routine->role == ROLE_FUNCTION && !string_equal(routine->name, "operator=")))
                parser_fail(parser, routine->span, "'%s' has no default definition", routine->name);
            routine->is_generated = routine->is_constexpr = true;
            routine->sides = ON_BOTH;
        }
        parser_expect(parser, ";");
        return true;
    }
    if (!at(parser, "{") && !(at(parser, ":") && routine->role == ROLE_CONSTRUCTOR))
        return false;
    routine->source.token = parser->at.token;
    if (take(parser, ":"))
        skip_member_initialisers(parser);
    if (!at(parser, "{"))
        parser_expected(parser, "'{'");
    parser->at.token = token_after_group(parser, parser->at.token);
    return true;
}

/* The definition names the parameters, while defaults may come from either. */
void routine_adopt_definition(Routine *routine, const Routine *definition)
{
    for (int i = 0; i < MINIMUM(routine->formals.count, definition->formals.count); i++) {
        Deferred fallback = routine->formals.items[i].fallback;
        routine->formals.items[i] = definition->formals.items[i];
        if (fallback.token)
            routine->formals.items[i].fallback = fallback;
    }
    if (definition->attributes.max_threads) {
        routine->attributes.max_threads = definition->attributes.max_threads;
        routine->attributes.least_blocks = definition->attributes.least_blocks;
    }
    routine->attributes.is_never_inline |= definition->attributes.is_never_inline;
    routine->attributes.is_forced_inline |= definition->attributes.is_forced_inline;
    routine->span = definition->span;
    routine->source = definition->source;
    routine->pack_name = definition->pack_name;
    routine->is_generated = definition->is_generated;
}

bool routine_same_signature(const Routine *a, const Routine *b)
{
    return types_equal(&a->type->list, &b->type->list) &&
           a->type->is_variadic == b->type->is_variadic &&
           a->this_qualifiers == b->this_qualifiers &&
           (a->role != ROLE_CONVERSION || type_equal(a->type->target, b->type->target));
}

static Entity *earlier_entity(const Scope *home, const Routine *routine)
{
    for (Entity *old = scope_own(home, routine_key(routine)); old; old = old->next)
        if (old->kind == ENTITY_ROUTINE && old->routine->owner == routine->owner &&
            routine_same_signature(old->routine, routine))
            return old;
    return NULL;
}

static void merge_declaration(Parser *parser, Routine *old, const Routine *routine)
{
    const char *problem = NULL;
    bool is_defined = old->source.token || old->is_generated;
    bool specialises = old->owner && old->owner->template;
    if (routine->source.token && is_defined && !specialises)
        problem = "is defined twice";
    else if (!type_equal(old->type->target, routine->type->target) &&
             !type_has_auto(routine->type->target))
        problem = "was declared with another return type";
    else if (old->attributes.is_global != routine->attributes.is_global)
        problem = "must be __global__ in both of its declarations or in neither";
    if (problem)
        parser_fail_noting(parser, routine->span,
                           arena_format(parser->arena, "'%s' %s", routine->name, problem),
                           old->span, "the first declaration is here");
    if (routine->attributes.is_device || routine->attributes.is_host)
        old->sides |= routine->sides;
    if (!is_defined || (specialises && routine->source.token && !span_is_system(routine->span) &&
                        parser->at.scope->kind != SCOPE_TEMPLATE))
        routine_adopt_definition(old, routine);
}

static void refuse_copying_by_value(Parser *parser, const Routine *constructor)
{
    const Types *parameters = &constructor->type->list;
    if (parameters->count == 1 && parameters->items[0]->kind == TYPE_RECORD &&
        parameters->items[0]->record == constructor->owner)
        parser_fail(parser, constructor->span,
                    "a copy constructor cannot take its argument by value, which would itself "
                    "need a copy; write 'const %s &'",
                    constructor->owner->name);
}

/* Returns the routine that now stands for the declaration. */
static Routine *enter_routine(Parser *parser, Routine *routine, const Name *name, bool is_friend)
{
    Scope *home = routine->owner    ? routine->owner->scope
                  : name->qualifier ? name->qualifier
                                    : scope_namespace(parser->at.scope);
    Entity *entity = earlier_entity(home, routine);
    Routine *old = routine->role == ROLE_DESTRUCTOR ? home->record->destructor
                   : entity                         ? entity->routine
                                                    : NULL;
    if (entity)
        entity_note_declaration(entity, routine, is_friend, false);
    if (old && span_is_system(old->span) && !span_is_system(routine->span) && !name->qualifier) {
        routine->hidden = old;
    } else if (old && span_is_system(old->span) && !(old->sides & routine->sides)) {
        return old->twin = routine;
    } else if (old) {
        merge_declaration(parser, old, routine);
        return old;
    } else if (name->qualifier) {
        parser_fail(parser, routine->span, "'%s%s' matches no declaration in there", home->prefix,
                    routine_signature(parser, routine));
    }
    if (routine->owner && routine->role == ROLE_DESTRUCTOR)
        return routine->owner->destructor = routine;
    if (routine->owner && routine->role == ROLE_CONSTRUCTOR) {
        refuse_copying_by_value(parser, routine);
        routine->owner->has_constructors = true;
    }
    entity =
        scope_declare(parser, home,
                      (Entity){ENTITY_ROUTINE, routine_key(routine), routine->span,
                               .routine = routine, .unsupported = routine->attributes.unsupported});
    entity_note_declaration(entity, routine, is_friend, true);
    return routine;
}

static void check_semicolon_before_body(Parser *parser)
{
    if (at(parser, ";") && token_is(peek(parser), "{") && !parser->at.routine)
        parser_fail(parser, here(parser),
                    "remove this ';': it separates the function from its body");
}

bool declare_function(Parser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
    Routine *routine = routine_new(parser, specifiers, declarator);
    if (at(parser, "{") && parser->at.scope->kind == SCOPE_BLOCK)
        parser_fail(parser, routine->span,
                    "'%s' cannot be defined inside another function; is a "
                    "'}' missing above?",
                    routine->name);
    check_semicolon_before_body(parser);
    bool has_body = routine_take_body(parser, routine);
    if ((specifiers->storage & IS_FRIEND) && parser->at.scope->kind == SCOPE_CLASS) {
        arena_push(parser->arena, &parser->at.scope->record->friends, routine->name);
        if (!has_body && (declarator->name.has_arguments || declarator->name.qualifier))
            return false;
    }
    routine = enter_routine(parser, routine, &declarator->name, specifiers->storage & IS_FRIEND);
    if (!has_body || span_is_system(routine->span) || parser->at.template_depth)
        return has_body;
    if (parser->class_depth) {
        arena_push(parser->arena, &parser->methods_to_check, routine);
    } else {
        if (routine->attributes.is_global)
            routine_reference(parser, routine, NO_SPAN);
        routine_check(parser, routine);
    }
    return true;
}

Routine *routine_for_side(Routine *routine, Side side)
{
    int wanted = 1 << side;
    if (routine->hidden && (!routine->source.token || !(routine->sides & wanted)))
        return routine_for_side(routine->hidden, side);
    if (routine->sides & wanted)
        return routine;
    return routine->twin && (routine->twin->sides & wanted) ? routine->twin : NULL;
}

const char *routine_side_message(Arena *arena, const Routine *routine, Side side)
{
    if (side == SIDE_HOST)
        return arena_format(arena, "'%s' is a __device__ function, so host code cannot call it%s",
                            routine->full_name,
                            span_is_system(routine->span)
                                ? ""
                                : "; mark it __host__ __device__ to use it on both sides");
    return arena_format(arena, "'%s' is a host function, so GPU code cannot call it%s",
                        routine->full_name,
                        span_is_system(routine->span)
                            ? ""
                            : "; mark it __device__, or __host__ __device__ for both sides");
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
    if (routine->twin)
        routine_reference(parser, routine->twin, span);
    if (routine->hidden)
        routine_reference(parser, routine->hidden, span);
}

static void declare_parameters(Parser *parser, Routine *routine)
{
    Scope *scope = parser->at.scope;
    if (routine->has_this) {
        Type *self = type_qualified(parser->arena, routine->owner->type, routine->this_qualifiers);
        routine->this_object =
            object_new(parser, "this", type_pointer(parser->arena, self), routine->span);
        if (!routine->is_lambda)
            scope_add(parser, scope,
                      (Entity){ENTITY_OBJECT, "this", .object = routine->this_object});
    }
    Entity *pack = routine->pack_name
                       ? scope_add(parser, scope, (Entity){ENTITY_PACK, routine->pack_name})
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
    array_each (formal, &kernel->formals)
        if (type_is_reference(formal->type))
            parser_warn(parser, formal->span,
                        "a kernel's reference parameter refers to the "
                        "caller's memory, which the GPU usually cannot reach");
    if (kernel_argument_offset(kernel->type, NONE) > MAX_KERNEL_ARGUMENT_BYTES)
        parser_fail(parser, kernel->span,
                    "a kernel's arguments may take %d bytes at most; pass a "
                    "pointer to the data instead",
                    MAX_KERNEL_ARGUMENT_BYTES);
}

static void settle_result(Parser *parser, Routine *routine)
{
    Type *result = routine->type->target;
    if (type_has_auto(result)) {
        struct Type type = *routine->type;
        type.target = type_basic(TYPE_VOID);
        routine->type = type_new(parser->arena, type);
    } else if (result->kind != TYPE_VOID && !parser->at.body->returns_value &&
               !routine->is_generated && !string_equal(routine->full_name, "main")) {
        parser_warn(parser, routine->span, "'%s' should return '%s', but has no return statement",
                    routine->name, spell(parser, result));
    }
}

/* A variable that every path returns is built in the caller's place and never copied. C++ only
 * allows this, but compilers all do it, and a class that owns memory may depend on it. */
static void elide_returned_copy(Parser *parser, Routine *routine)
{
    Object *object = parser->at.body->returned;
    if (!object || object->scope != parser->at.scope || parser->at.body->has_labels ||
        type_is_plain(object->type) || object->type->record != routine->type->target->record)
        return;
    array_each (parameter, &routine->parameters)
        if (*parameter == object)
            return;
    object->cleanup = NULL;
    routine->result_object = object;
}

static void read_body(Parser *parser, void *data)
{
    Routine *routine = data;
    Deferred source = {routine->source.token ? routine->source.token : parser->at.token,
                       routine->source.scope};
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

    Node *body = node_statement(parser, NODE_BLOCK, routine->span);
    if (routine->role == ROLE_CONSTRUCTOR)
        node_append(parser, body, parse_member_initialisers(parser, routine));
    if (routine->role == ROLE_DESTRUCTOR) {
        node_append(parser, body, point_at_own_table(parser, routine));
        node_append(parser, body, destroy_members(parser, routine));
    }
    if (!routine->is_generated)
        node_append(parser, body, parse_function_block(parser));
    else if (routine->role == ROLE_FUNCTION)
        node_append(parser, body, generate_assignment(parser, routine));
    routine->last_line =
        routine->is_generated ? routine->span.line : parser->at.token[-1].span.line;
    settle_result(parser, routine);
    elide_returned_copy(parser, routine);
    warn_of_unset_variables(parser);
    scope_leave(parser);
    routine->body = body;
    parser->at = outer;
}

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
