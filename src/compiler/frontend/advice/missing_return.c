/* Warns of a function that can run off its end without a result, as nvcc does. The question is that
 * of Java's "can complete normally", asked of each statement. In doubt the answer is no. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/fail.h"

/* Nesting is limited, but a chain of `else if` is not. */
enum { DEEPEST = 200 };

/* The ways in which control may leave a statement, apart from returning and throwing. */
typedef struct Exits {
    bool falls_through, breaks, continues;
} Exits;

static Exits exits_of(const Node *node, int depth);

static bool is_constant(const Node *condition, bool truth)
{
    return condition && condition->kind == NODE_CONSTANT && (condition->bits != 0) == truth;
}

/* Attributes are not kept, so the user's own function is judged by its body. */
static bool never_returns(const Routine *routine, int depth)
{
    static const char *const names[] = {"exit",
                                        "_Exit",
                                        "_exit",
                                        "abort",
                                        "quick_exit",
                                        "terminate",
                                        "__trap",
                                        "__assert_fail",
                                        "__builtin_unreachable",
                                        "__builtin_trap",
                                        "rethrow_exception"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (string_equal(routine->name, names[i]))
            return true;
    if (routine->type->target->kind != TYPE_VOID || span_is_system(routine->span))
        return false;
    const Node *body = routine->body;
    if (!body)
        return true;
    const Node *last = body->list.count ? *array_last(&body->list) : NULL;
    return last && last->kind != NODE_RETURN && !exits_of(last, depth + DEEPEST / 4).falls_through;
}

static Exits either(Exits a, Exits b)
{
    return (Exits){.falls_through = a.falls_through || b.falls_through,
                   .breaks = a.breaks || b.breaks,
                   .continues = a.continues || b.continues};
}

static bool starts_with_label(const Node *node)
{
    while (node && node->kind == NODE_SEQUENCE && node->list.count)
        node = node->list.items[0];
    return node && node->kind == NODE_LABEL;
}

static Exits exits_of_list(const Node *node, int depth)
{
    Exits all = {.falls_through = true};
    array_each (item, &node->list) {
        if (!all.falls_through && !starts_with_label(*item))
            continue;
        all.falls_through = false;
        all = either(all, exits_of(*item, depth));
    }
    return all;
}

static Exits exits_of_loop(const Node *loop, int depth)
{
    Exits body = exits_of(loop->left, depth);
    bool is_tested = !loop->tests_last || body.falls_through || body.continues;
    bool may_end = loop->condition && !is_constant(loop->condition, true);
    return (Exits){.falls_through = body.breaks || (is_tested && may_end)};
}

/* The cases of an enumeration are taken to be all that there are. */
static Exits exits_of_switch(const Node *node, int depth)
{
    const Node *value = node->condition;
    while (value->kind == NODE_CONVERT)
        value = value->left;
    bool is_complete = value->type->kind == TYPE_ENUM || value->kind == NODE_CONSTANT;
    array_each (label, &node->list)
        is_complete |= !(*label)->right;
    Exits body = exits_of(node->left, depth);
    return (Exits){.falls_through = body.falls_through || body.breaks || !is_complete,
                   .continues = body.continues};
}

static Exits exits_of(const Node *node, int depth)
{
    if (++depth > DEEPEST)
        return (Exits){0};
    switch (node ? node->kind : NODE_LABEL) {
    case NODE_RETURN:
    case NODE_GOTO:
    case NODE_THROW: return (Exits){0};
    case NODE_BREAK: return (Exits){.breaks = true};
    case NODE_CONTINUE: return (Exits){.continues = true};
    case NODE_EXPRESSION:
    case NODE_CONVERT:
    case NODE_GUARD:
    case NODE_TRY: return exits_of(node->left, depth);
    case NODE_BLOCK:
    case NODE_SEQUENCE: return exits_of_list(node, depth);
    case NODE_LOOP: return exits_of_loop(node, depth);
    case NODE_SWITCH: return exits_of_switch(node, depth);
    case NODE_CALL:
        return (Exits){.falls_through = !node->routine || !never_returns(node->routine, depth)};
    case NODE_IF:
    case NODE_CONDITIONAL:
        return either(
            is_constant(node->condition, false) ? (Exits){0} : exits_of(node->left, depth),
            is_constant(node->condition, true) ? (Exits){0} : exits_of(node->right, depth));
    default: return (Exits){.falls_through = true};
    }
}

void warn_of_missing_return(Parser *parser, const Routine *routine, const Node *body)
{
    if (!span_is_system(routine->span) && exits_of(body, 0).falls_through)
        parser_warn(parser, routine->span,
                    "'%s' can reach its end on line %d without returning a value", routine->name,
                    routine->last_line);
}
