/* Access control [class.access]: who may name a private or protected member.
 *
 * Friends are remembered by name alone, so every overload of a friend is one too. That accepts a
 * little more than C++ does, and changes no result. */
#include "compiler/ast/span.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/syntax/cursor.h"

static bool is_friend(const Record *record, const char *name)
{
    array_each (friend, &record->friends)
        if (string_equal(*friend, name))
            return true;
    return false;
}

/* A class inside another has the access of the outer one [class.access.nest], so every class
 * around here counts. */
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
    if (entity->skipped)
        parser_raise(parser, entity->skipped);
    if (entity->unsupported)
        parser_unsupported(parser, span, "%p", parser_sentence(parser, entity->unsupported));
    /* Our headers may use any member, which saves them from declaring friends. */
    if (entity->access == ACCESS_PUBLIC || entity->kind == ENTITY_TYPE || span_is_system(span) ||
        may_access(parser, entity))
        return;
    bool is_private = entity->access == ACCESS_PRIVATE;
    const char *owner = entity->owner->full_name;
    const Message *hint =
        arena_message(parser->arena, "; members after 'public:' can be used from outside");
    if (string_equal(entity->name, CONSTRUCTOR_NAME))
        parser_fail(parser, span,
                    is_private ? "this constructor is private in '%s'%p"
                               : "this constructor is protected in '%s'%p",
                    owner, hint);
    parser_fail(parser, span,
                is_private ? "'%s' is private in '%s'%p" : "'%s' is protected in '%s'%p",
                entity->name, owner, hint);
}
