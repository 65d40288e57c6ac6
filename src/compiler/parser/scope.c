/* Scopes, and finding what a name means in them. */
#include "compiler/parser/parser.h"

Scope *scope_new(Parser *parser, ScopeKind kind, Scope *parent)
{
    Scope *scope = arena_new(parser->arena, Scope);
    *scope = (Scope){kind, parent, parent ? parent->prefix : ""};
    scope->sees_pack = parent && parent->sees_pack;
    return scope;
}

void scope_enter(Parser *parser)
{
    parser->at.scope = scope_new(parser, SCOPE_BLOCK, parser->at.scope);
}

void scope_leave(Parser *parser)
{
    parser->at.scope->last_line = parser->at.token[-1].span.line;
    parser->at.scope = parser->at.scope->parent;
}

int scope_last_line(const Scope *scope)
{
    return scope->last_line;
}

Entity *scope_own(const Scope *scope, const char *name)
{
    return map_get(&scope->names, name);
}

Entity *scope_add(Parser *parser, Scope *scope, Entity model)
{
    Entity *entity = arena_copy(parser->arena, &model, sizeof model);
    entity->next = scope_own(scope, model.name);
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
                arena_format(parser->arena, "'%s' is already declared in this scope", model.name),
                old->span, "the first declaration is here");
    }
    return scope_add(parser, scope, model);
}

bool entity_is_function(const Entity *entity)
{
    return entity->kind == ENTITY_ROUTINE ||
           (entity->kind == ENTITY_TEMPLATE && entity->template->kind == TEMPLATE_FUNCTION);
}

/* Functions gather into a set of overloads. Anything else is found alone, and hides a tag. */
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

/* True if the scope itself has the name, and so hides those around it. */
static bool search(Parser *parser, Scope *scope, const char *name, bool only_ours, Entities *found)
{
    if (scope->is_being_searched)
        return false;
    bool has_name = false;
    for (Entity *entity = scope_own(scope, name); entity; entity = entity->next) {
        if (only_ours && scope->kind == SCOPE_NAMESPACE && !span_is_system(entity->span))
            continue;
        collect(parser, found, entity);
        has_name = true;
    }
    scope->is_being_searched = true;
    array_each (used, &scope->used)
        search(parser, *used, name, only_ours, found);
    scope->is_being_searched = false;
    if (!has_name && scope->kind == SCOPE_CLASS && scope->record->base)
        return search(parser, scope->record->base->record->scope, name, only_ours, found);
    return has_name;
}

Entities scope_find_inside(Parser *parser, Scope *scope, const char *name)
{
    Entities found = {0};
    search(parser, scope, name, false, &found);
    return found;
}

/* A header's bodies are read late, but must not see what the user has declared meanwhile. */
Entities scope_find(Parser *parser, const char *name)
{
    Entities found = {0};
    bool only_ours = span_is_system(here(parser));
    Scope *passed_over = NULL;
    for (Scope *scope = parser->at.scope; scope; scope = scope->parent) {
        if (scope->kind == SCOPE_CLASS && scope->record->has_dependent_base &&
            !scope_own(scope, name))
            passed_over = passed_over ? passed_over : scope;
        else if (search(parser, scope, name, only_ours, &found))
            break;
    }
    /* C++ never looks in a dependent base. Microsoft's compiler does, so it is a last resort. */
    if (passed_over && (!found.count || span_is_system(found.items[0]->span))) {
        Entities inherited = scope_find_inside(parser, passed_over, name);
        return inherited.count ? inherited : found;
    }
    return found;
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

static void search_namespace_of(Parser *parser, Type *type, const char *name, Entities *found)
{
    while (type->target && !type->record)
        type = type->target;
    for (; type && type->record; type = type->record->base) {
        Scope *home = scope_namespace(type->record->scope);
        for (Entity *entity = scope_own(home, name); entity; entity = entity->next)
            if (entity_is_function(entity))
                collect(parser, found, entity);
    }
}

/* Argument-dependent lookup. Instantiating the class declares its friends. */
void scope_find_by_argument(Parser *parser, Type *type, const char *name, Entities *found)
{
    if (type->kind == TYPE_RECORD && type_is_complete(parser, type))
        array_each (argument, &type->record->arguments)
            search_namespace_of(parser, *argument, name, found);
    search_namespace_of(parser, type, name, found);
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

Scope *scope_rebase(Parser *parser, Scope *scope, Scope *onto)
{
    if (scope->kind != SCOPE_TEMPLATE)
        return onto;
    Scope *copy = scope_new(parser, SCOPE_TEMPLATE, scope_rebase(parser, scope->parent, onto));
    copy->names = scope->names;
    copy->sees_pack |= scope->sees_pack;
    return copy;
}

static bool is_friend(const Record *record, const char *name)
{
    array_each (friend, &record->friends)
        if (string_equal(*friend, name))
            return true;
    return false;
}

static bool may_access(const Parser *parser, const Entity *entity)
{
    const Record *owner = entity->owner;
    const Routine *routine = parser->at.routine;
    if (routine && is_friend(owner, routine->name))
        return true;
    for (const Scope *scope = parser->at.scope; scope; scope = scope->parent) {
        if (scope->kind != SCOPE_CLASS)
            continue;
        int distance = type_base_distance(scope->record->type, owner->type);
        if (distance == 0 || is_friend(owner, scope->record->name) ||
            (distance != NONE && entity->access == ACCESS_PROTECTED))
            return true;
    }
    return routine && routine->is_lambda && owner->friends.count;
}

void entity_check_use(Parser *parser, const Entity *entity, Span span)
{
    if (entity->unsupported)
        parser_unsupported(parser, span, arena_format(parser->arena, "%s is", entity->unsupported));
    if (entity->access == ACCESS_PUBLIC || entity->kind == ENTITY_TYPE || span_is_system(span) ||
        may_access(parser, entity))
        return;
    const char *what = string_equal(entity->name, CONSTRUCTOR_NAME)
                           ? "this constructor"
                           : arena_format(parser->arena, "'%s'", entity->name);
    parser_fail(parser, span, "%s is %s in '%s'; members after 'public:' can be used from outside",
                what, entity->access == ACCESS_PRIVATE ? "private" : "protected",
                entity->owner->full_name);
}
