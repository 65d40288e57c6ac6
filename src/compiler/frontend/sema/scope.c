/* Scopes, and name lookup in them.
 *
 * A body may be read long after the place where it stands, when its scopes hold later names too.
 * So each search says how much of a scope is in sight. */
#include "compiler/frontend/sema/scope.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/templates/templates.h"

Scope *scope_new(Parser *parser, ScopeKind kind, Scope *parent)
{
    Scope *scope = arena_new(parser->arena, Scope);
    *scope = (Scope){.kind = kind, .parent = parent, .prefix = parent ? parent->prefix : ""};
    scope->sees_pack = parent && parent->sees_pack;
    return scope;
}

void scope_enter(Parser *parser)
{
    parser->at.scope = scope_new(parser, SCOPE_BLOCK, parser->at.scope);
}

void scope_leave(Parser *parser)
{
    assert(parser->at.scope->kind == SCOPE_BLOCK);
    parser->at.scope->last_line = parser->at.token[-1].span.line;
    parser->at.scope = parser->at.scope->parent;
}

Entity *scope_own(const Scope *scope, const char *name)
{
    return map_get(&scope->names, name);
}

/* A new entity goes in front of its namesakes, so lookup meets the latest first. */
Entity *scope_add(Parser *parser, Scope *scope, Entity model)
{
    assert(model.name);
    Entity *entity = arena_copy(parser->arena, &model, sizeof model);
    entity->next = scope_own(scope, model.name);
    entity->is_only_friend = false;
    entity->declared_at =
        model.span.source && !span_is_system(model.span) ? parser->at.token : NULL;
    if (scope->kind == SCOPE_CLASS) {
        entity->owner = scope->record;
        entity->access = scope->access;
    }
    scope->sees_pack |= model.kind == ENTITY_PACK;
    map_put(parser->arena, &scope->names, model.name, entity);
    arena_push(parser->arena, &scope->entities, entity);
    return entity;
}

/* Our headers declare more than the real ones do, so the user's names may hide theirs. */
Entity *scope_declare(Parser *parser, Scope *scope, Entity model)
{
    for (Entity *old = scope_own(scope, model.name); old; old = old->next) {
        bool may_share = (entity_is_function(old) && entity_is_function(&model)) ||
                         old->is_tag != model.is_tag ||
                         (old->kind == ENTITY_TYPE && type_equal(old->type, model.type));
        if (!may_share && span_is_system(old->span) == span_is_system(model.span))
            parser_fail_noting(
                parser, model.span,
                arena_message(parser->arena, "'%s' is already declared in this scope", model.name),
                old->span, arena_message(parser->arena, "the first declaration is here"));
    }
    return scope_add(parser, scope, model);
}

bool entity_is_function(const Entity *entity)
{
    return entity->kind == ENTITY_ROUTINE ||
           (entity->kind == ENTITY_TEMPLATE && entity->template->kind == TEMPLATE_FUNCTION);
}

const Routine *entity_signature(const Entity *function)
{
    assert(entity_is_function(function));
    return function->routine ? function->routine : function->template->pattern;
}

/* Functions gather into a set of overloads. Anything else is found alone, and hides a class of
 * the same name [basic.scope.hiding], as `stat()` hides `struct stat`. */
static void collect(Parser *parser, Entities *found, Entity *entity)
{
    if (entity->kind == ENTITY_PACK && parser->at.pack_index != NONE &&
        parser->at.pack_index < entity->elements.count)
        entity = entity->elements.items[parser->at.pack_index];
    if (found->count) {
        Entity *first = found->items[0];
        bool same_origin = span_is_system(first->span) == span_is_system(entity->span);
        if (first->is_tag && !entity->is_tag && entity->kind != ENTITY_TYPE && same_origin)
            found->count = 0;
        else if (!entity_is_function(first) || !entity_is_function(entity))
            return;
    }
    parser_count_search(parser, found->count);
    array_each (other, found)
        if ((*other)->routine == entity->routine && (*other)->template == entity->template)
            return;
    arena_push(parser->arena, found, entity);
}

typedef enum {
    SEES_ALL,
    SEES_OURS,    /* In a namespace, only what our headers declare. */
    SEES_EARLIER, /* Only what is declared before the current token. */
} Sight;

/* The file's tokens are one array, so their addresses give their order. A requested kernel's
 * name has tokens of its own, which count as after the file's. */
static bool is_declared_later(const Parser *parser, const Entity *entity)
{
    uintptr_t reading = (uintptr_t)parser->at.token;
    uintptr_t declared = (uintptr_t)entity->declared_at;
    return reading >= (uintptr_t)parser->file->list.items && reading < declared &&
           declared <= (uintptr_t)array_last(&parser->file->list);
}

/* A class's members see each other whatever their order [basic.scope.class]. */
static bool is_in_sight(const Parser *parser, const Scope *scope, const Entity *entity, Sight sight)
{
    if (sight == SEES_OURS)
        return scope->kind != SCOPE_NAMESPACE || span_is_system(entity->span);
    if (sight == SEES_ALL || (scope->kind != SCOPE_NAMESPACE && scope->kind != SCOPE_BLOCK))
        return true;
    return !entity->is_only_friend && !is_declared_later(parser, entity);
}

/* True if the scope itself has the name, and so hides those around it. */
static bool search(Parser *parser, Scope *scope, const char *name, Sight sight, Entities *found)
{
    if (scope->is_being_searched)
        return false;
    bool has_name = false;
    for (Entity *entity = scope_own(scope, name); entity; entity = entity->next) {
        if (!is_in_sight(parser, scope, entity, sight))
            continue;
        collect(parser, found, entity);
        has_name = true;
    }
    scope->is_being_searched = true;
    array_each (used, &scope->used)
        search(parser, *used, name, sight, found);
    scope->is_being_searched = false;
    if (!has_name && scope->kind == SCOPE_CLASS && scope->record->base)
        return search(parser, scope->record->base->record->scope, name, sight, found);
    return has_name;
}

Entities scope_find_inside(Parser *parser, Scope *scope, const char *name)
{
    Entities found = {0};
    search(parser, scope, name, SEES_ALL, &found);
    return found;
}

Entities scope_find_qualified(Parser *parser, Scope *scope, const char *name)
{
    Entities found = {0};
    if (scope->kind == SCOPE_NAMESPACE && !span_is_system(here(parser)))
        search(parser, scope, name, SEES_EARLIER, &found);
    return found.count ? found : scope_find_inside(parser, scope, name);
}

static Entities search_outwards(Parser *parser, const char *name, Sight sight)
{
    Entities found = {0};
    Scope *passed_over = NULL;
    for (Scope *scope = parser->at.scope; scope; scope = scope->parent) {
        if (scope->kind == SCOPE_CLASS && scope->record->has_dependent_base &&
            !scope_own(scope, name))
            passed_over = passed_over ? passed_over : scope;
        else if (search(parser, scope, name, sight, &found))
            break;
    }
    /* C++ never looks in a dependent base. Microsoft's compiler does, so it is a last resort. */
    if (passed_over && (!found.count || span_is_system(found.items[0]->span))) {
        Entities inherited = scope_find_inside(parser, passed_over, name);
        return inherited.count ? inherited : found;
    }
    return found;
}

/* Templates and headers' bodies are read late, but must not see what the user has declared
 * meanwhile. Where the name would otherwise mean nothing, the user's own may.
 *
 * This stands in for two-phase lookup [temp.res], which needs a template's body to be parsed
 * where it is written. */
Entities scope_find(Parser *parser, const char *name)
{
    if (span_is_system(here(parser)))
        return search_outwards(parser, name, SEES_OURS);
    Entities found = search_outwards(parser, name, SEES_EARLIER);
    return found.count ? found : search_outwards(parser, name, SEES_ALL);
}

bool scope_has_template_parameter(const Scope *scope, const char *name)
{
    while (scope && !(scope->kind == SCOPE_TEMPLATE && scope_own(scope, name)))
        scope = scope->parent;
    return scope;
}

Entity *scope_find_first(Parser *parser, const char *name)
{
    Entities found = scope_find(parser, name);
    return found.count ? found.items[0] : NULL;
}

/* Searches the type's associated namespaces: those of the classes that it is made of. Each class
 * is visited once in a search, or nested templates would take exponential time. */
static void search_associated(Parser *parser, Type *type, const char *name, Entities *found)
{
    Record *record = type->record;
    if (record && record->searched == parser->search_count)
        return;
    parser_descend(parser);
    if (record) {
        record->searched = parser->search_count;
        Scope *home = scope_namespace(record->scope);
        for (Entity *entity = scope_own(home, name); entity; entity = entity->next)
            if (entity_is_function(entity))
                collect(parser, found, entity);
    }
    Type *next = record ? record->base : type->target;
    if (next)
        search_associated(parser, next, name, found);
    const Types *parts = record ? &record->arguments : &type->list;
    array_each (part, parts)
        search_associated(parser, *part, name, found);
    parser_ascend(parser);
}

/* Instantiating the class declares its friends. */
void scope_find_by_argument(Parser *parser, Type *type, const char *name, Entities *found)
{
    if (type->kind == TYPE_RECORD)
        type_is_complete(parser, type);
    parser->search_count++;
    search_associated(parser, type, name, found);
}

void entity_note_declaration(Entity *entity, const Routine *declared, bool is_friend, bool is_new)
{
    assert(entity_is_function(entity));
    /* Its body was passed over first, but sees it. */
    if (is_new && entity->declared_at && declared->source.token)
        entity->declared_at = declared->source.token;
    entity->is_only_friend = is_friend && entity->declared_at && (is_new || entity->is_only_friend);
}

Scope *scope_declaring(Scope *scope)
{
    while (scope->kind == SCOPE_TEMPLATE)
        scope = scope->parent;
    return scope;
}

Scope *scope_namespace(Scope *scope)
{
    while (scope->kind != SCOPE_NAMESPACE)
        scope = scope->parent;
    return scope;
}

Record *scope_record(const Scope *scope)
{
    while (scope && scope->kind != SCOPE_CLASS)
        scope = scope->parent;
    return scope ? scope->record : NULL;
}

/* For `void Stack<T>::push(T)`: what follows the name sees the class's members, and T too. */
Scope *scope_rebase(Parser *parser, Scope *scope, Scope *onto)
{
    if (scope->kind != SCOPE_TEMPLATE)
        return onto;
    Scope *copy = scope_new(parser, SCOPE_TEMPLATE, scope_rebase(parser, scope->parent, onto));
    copy->names = scope->names;
    copy->sees_pack |= scope->sees_pack;
    return copy;
}
