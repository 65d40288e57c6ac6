/* Declaring functions, and matching each declaration with the earlier ones. */
#include "compiler/ast/span.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/keywords.h"

const char *routine_key(const Routine *routine)
{
    switch (routine->role) {
    case ROLE_CONSTRUCTOR: return CONSTRUCTOR_NAME;
    case ROLE_CONVERSION: return CONVERSION_NAME;
    default: return routine->name;
    }
}

const char *routine_signature(Parser *parser, const Routine *routine)
{
    return arena_format(parser->arena, "%s(%s)", routine->name,
                        types_name(parser->arena, &routine->type->list));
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

/* Only a constructor, a destructor or a conversion has no return type. */
static void set_role(Parser *parser, Routine *routine, const Specifiers *specifiers,
                     const QualifiedName *name)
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

/* Our headers declare so many methods that formatting each name would be felt. */
static const char *qualified(Parser *parser, const char *prefix, const char *name)
{
    if (!*prefix)
        return name;
    size_t length = strlen(prefix), size = strlen(name) + 1;
    char *whole = arena_grow(parser->arena, prefix, length, length + size);
    memcpy(whole + length, name, size);
    return whole;
}

/* A function with no CUDA keyword runs on the host. A constexpr one runs on both sides, as with
 * nvcc's --expt-relaxed-constexpr. */
Routine *routine_new(Parser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
    assert(declarator->type->kind == TYPE_FUNCTION);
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
        .tokens = specifiers->tokens,
        .owner = home->record,
        .this_qualifiers = declarator->this_qualifiers,
        .has_this = home->record && !(specifiers->storage & IS_STATIC),
        .is_explicit = specifiers->storage & IS_EXPLICIT,
        .is_constexpr = specifiers->storage & IS_CONSTEXPR,
        .is_virtual = specifiers->storage & IS_VIRTUAL,
        .source.scope = declarator->scope,
        .template_depth = parser->at.template_depth,
        .has_c_linkage = parser->at.has_c_linkage,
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
    routine->full_name = qualified(parser, home->prefix, routine->name);
    /* A function that is declared through a typedef has a type, but no formals. */
    for (int i = routine->formals.count; i < routine->type->list.count; i++)
        arena_push(parser->arena, &routine->formals,
                   (Formal){.span = routine->span, .type = routine->type->list.items[i]});
    if (attributes->is_global)
        check_kernel(parser, routine);
    return routine;
}

Routine *routine_for_host(Parser *parser, const char *name, Span span)
{
    Type *type = type_new(parser->arena,
                          (struct Type){.kind = TYPE_FUNCTION, .target = type_basic(TYPE_VOID)});
    Routine routine = {.name = name,
                       .full_name = name,
                       .span = span,
                       .type = type,
                       .sides = ON_HOST,
                       .last_line = span.line};
    return arena_copy(parser->arena, &routine, sizeof routine);
}

/* The definition names the parameters, while defaults may come from either. */
void routine_adopt_definition(Routine *routine, const Routine *definition)
{
    for (int i = 0; i < MINIMUM(routine->formals.count, definition->formals.count); i++) {
        Deferred default_argument = routine->formals.items[i].default_argument;
        routine->formals.items[i] = definition->formals.items[i];
        if (default_argument.token)
            routine->formals.items[i].default_argument = default_argument;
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

/* All declarations of a function share one Routine, so a call made before the definition finds
 * the body. */
static void merge_declaration(Parser *parser, Routine *old, const Routine *routine)
{
    const char *problem = NULL;
    bool is_defined = old->source.token || old->is_generated;
    bool specialises = old->owner && old->owner->template;
    if (routine->source.token && is_defined && !specialises)
        problem = MESSAGE("'%s' is defined twice");
    else if (!type_equal(old->type->target, routine->type->target) &&
             !type_has_auto(routine->type->target))
        problem = MESSAGE("'%s' was declared with another return type");
    else if (old->attributes.is_global != routine->attributes.is_global)
        problem = MESSAGE("'%s' must be __global__ in both of its declarations or in neither");
    if (problem)
        parser_fail_noting(parser, routine->span,
                           arena_message(parser->arena, problem, routine->name), old->span,
                           arena_message(parser->arena, "the first declaration is here"));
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

/* Returns the routine that now stands for the declaration.
 *
 * A user's declaration that repeats one of ours hides it instead of clashing. Ours may come as
 * two twins, one for each side. */
static Routine *enter_routine(Parser *parser, Routine *routine, const QualifiedName *name,
                              bool is_friend)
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
        routine->attributes.known = old->attributes.known;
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
    entity = scope_declare(parser, home,
                           (Entity){.kind = ENTITY_ROUTINE,
                                    .name = routine_key(routine),
                                    .span = routine->span,
                                    .routine = routine,
                                    .unsupported = routine->attributes.unsupported});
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
    /* These bodies wait until they are referenced. */
    if (!has_body || span_is_system(routine->span) || parser->at.template_depth)
        return has_body;
    if (parser->class_depth) {
        arena_push(parser->arena, &parser->methods_to_check, routine);
    } else {
        /* A kernel is compiled though nothing launches it, since a lesson may. */
        if (routine->attributes.is_global)
            routine_reference(parser, routine, NO_SPAN);
        routine_check(parser, routine);
    }
    return true;
}
