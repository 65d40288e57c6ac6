/* Two searches of the call graph. One goes up from the throws, and stops at noexcept functions.
 * The other goes down from the try blocks.
 *
 * Besides routines, the graph has a vertex for the body of each try block, and one for each kind
 * of indirect call. A virtual call may reach any virtual function of its name, and a pointer any
 * function with as many arguments whose address is taken. */
#include "compiler/lowering/throw_analysis.h"

#include "compiler/lowering/side_table.h"

typedef struct CallVertex CallVertex;
typedef ARRAY(CallVertex *) CallVertices;

struct CallVertex {
    CallVertices callers, callees;
    bool is_noexcept, may_throw, is_inside_try;
};

struct ThrowAnalysis {
    Arena *arena;
    CallVertices vertices;
    SideTable vertex_of_part; /* Of routines and TRY nodes. */
    Map indirect;             /* By virtual_key() or pointer_key(). */
};

static const char *virtual_key(const Routine *method)
{
    return method->role == ROLE_DESTRUCTOR ? "~" : method->name;
}

static const char *pointer_key(Arena *arena, int argument_count)
{
    return arena_format(arena, "%d", argument_count);
}

static const char *indirect_key(Arena *arena, const Node *call)
{
    return call->overridden ? virtual_key(call->overridden)
                            : pointer_key(arena, call->left->type->target->list.count);
}

static CallVertex *find_vertex(const ThrowAnalysis *analysis, const void *part)
{
    int index = part ? side_table_get(&analysis->vertex_of_part, part) : NONE;
    return index == NONE ? NULL : analysis->vertices.items[index];
}

static CallVertex *add_vertex(ThrowAnalysis *analysis, const void *part)
{
    side_table_put(analysis->arena, &analysis->vertex_of_part, part, analysis->vertices.count);
    arena_push(analysis->arena, &analysis->vertices, arena_new(analysis->arena, CallVertex));
    return *array_last(&analysis->vertices);
}

/* NULL where the call can reach nothing. */
static CallVertex *find_callee(const ThrowAnalysis *analysis, const Node *call)
{
    return call->routine ? find_vertex(analysis, routine_for_side(call->routine, SIDE_HOST))
                         : map_get(&analysis->indirect, indirect_key(analysis->arena, call));
}

static void add_edge(Arena *arena, CallVertex *caller, CallVertex *callee)
{
    if (!callee)
        return;
    arena_push(arena, &caller->callees, callee);
    arena_push(arena, &callee->callers, caller);
}

static void add_indirect_target(ThrowAnalysis *analysis, const char *key, CallVertex *target)
{
    CallVertex *calls = map_get(&analysis->indirect, key);
    if (!calls)
        map_put(analysis->arena, &analysis->indirect, key,
                calls = arena_new(analysis->arena, CallVertex));
    add_edge(analysis->arena, calls, target);
}

static void add_routine(ThrowAnalysis *analysis, const Routine *routine)
{
    CallVertex *vertex = add_vertex(analysis, routine);
    vertex->is_noexcept = routine->is_noexcept;
    vertex->may_throw = routine->attributes.known == KNOWN_THROW;
    if (routine->is_virtual)
        add_indirect_target(analysis, virtual_key(routine), vertex);
    if (routine->is_address_taken)
        add_indirect_target(
            analysis, pointer_key(analysis->arena, routine->has_this + routine->type->list.count),
            vertex);
}

/* It recurses only for try blocks, whose nesting the parser has bounded. */
static void add_calls(ThrowAnalysis *analysis, CallVertex *caller, const Node *body)
{
    Arena *arena = analysis->arena;
    ConstNodes waiting = {0};
    arena_push(arena, &waiting, body);
    while (waiting.count) {
        const Node *node = waiting.items[--waiting.count];
        if (node->kind == NODE_CALL || node->kind == NODE_CONSTRUCT)
            add_edge(arena, caller, find_callee(analysis, node));
        if (node->kind != NODE_TRY) {
            node_add_children(arena, node, &waiting);
            continue;
        }
        CallVertex *block = add_vertex(analysis, node);
        block->is_inside_try = true;
        add_edge(arena, caller, block);
        add_calls(analysis, block, node->left);
        arena_push(arena, &waiting, node->right);
    }
}

static void spread_throws_up(ThrowAnalysis *analysis)
{
    CallVertices waiting = {0};
    array_each (vertex, &analysis->vertices)
        if ((*vertex)->may_throw)
            arena_push(analysis->arena, &waiting, *vertex);
    while (waiting.count) {
        const CallVertex *callee = waiting.items[--waiting.count];
        array_each (caller, &callee->callers)
            if (!(*caller)->may_throw && !(*caller)->is_noexcept) {
                (*caller)->may_throw = true;
                arena_push(analysis->arena, &waiting, *caller);
            }
    }
}

/* A block whose body cannot throw is never opened, so it is no start. */
static void spread_tries_down(ThrowAnalysis *analysis)
{
    CallVertices waiting = {0};
    array_each (vertex, &analysis->vertices)
        if (((*vertex)->is_inside_try &= (*vertex)->may_throw))
            arena_push(analysis->arena, &waiting, *vertex);
    while (waiting.count) {
        const CallVertex *caller = waiting.items[--waiting.count];
        array_each (callee, &caller->callees)
            if (!(*callee)->is_inside_try) {
                (*callee)->is_inside_try = true;
                arena_push(analysis->arena, &waiting, *callee);
            }
    }
}

ThrowAnalysis *analyse_throws(Arena *arena, const TranslationUnit *unit)
{
    if (!unit->exceptions.routines.count)
        return NULL;
    ThrowAnalysis *analysis = arena_new(arena, ThrowAnalysis);
    analysis->arena = arena;
    array_each (routine, &unit->exceptions.routines)
        add_routine(analysis, *routine);
    array_each (routine, &unit->exceptions.routines)
        if ((*routine)->body && ((*routine)->sides & ON_HOST))
            add_calls(analysis, find_vertex(analysis, *routine), (*routine)->body);
    spread_throws_up(analysis);
    spread_tries_down(analysis);
    return analysis;
}

bool runs_inside_try(const ThrowAnalysis *analysis, const Routine *routine)
{
    const CallVertex *vertex = analysis ? find_vertex(analysis, routine) : NULL;
    return vertex && vertex->is_inside_try;
}

static bool may_throw(const CallVertex *vertex)
{
    return vertex && vertex->may_throw;
}

bool routine_may_throw(const ThrowAnalysis *analysis, const Routine *routine)
{
    return may_throw(find_vertex(analysis, routine));
}

bool call_may_throw(const ThrowAnalysis *analysis, const Node *call)
{
    return may_throw(find_callee(analysis, call));
}

bool try_body_may_throw(const ThrowAnalysis *analysis, const Node *statement)
{
    assert(statement->kind == NODE_TRY);
    return analysis && may_throw(find_vertex(analysis, statement));
}
