/* Describes types, variables, and each access as it was written (a site), for the pictures and the
 * sanitizer. The tree dies with the compilation, so all of this is copied to the program's arena.
 */
#include "compiler/lowering/debug_info.h"

#include "compiler/lowering/references.h"

/* The members of a base class, or of an anonymous struct, are listed as the class's own. */
static void describe_members(Lowering *lowering, DataType *described, const Record *record,
                             uint64_t offset)
{
    Arena *arena = &lowering->program->arena;
    if (record->base)
        describe_members(lowering, described, record->base->record, offset);
    array_each (item, &record->members) {
        const Member *member = *item;
        if (!member->name && member->type->kind == TYPE_RECORD)
            describe_members(lowering, described, member->type->record, offset + member->offset);
        else if (member->name && !member->bit_count)
            arena_push(arena, &described->members,
                       (DataMember){.name = arena_string(arena, member->name),
                                    .offset = (int)(offset + member->offset),
                                    .type = describe_type(lowering, member->type)});
    }
}

static DataKind data_kind(Type *type)
{
    switch (type->kind) {
    case TYPE_POINTER:
    case TYPE_REFERENCE:
    case TYPE_RVALUE_REFERENCE: return DATA_POINTER;
    case TYPE_ARRAY: return DATA_ARRAY;
    case TYPE_RECORD: return type->record->state == RECORD_COMPLETE ? DATA_STRUCT : DATA_OTHER;
    default: return type_is_scalar(type) ? DATA_SCALAR : DATA_OTHER;
    }
}

/* Only basic types and classes are remembered. The others are cheap, and made from those. */
static const DataType *remembered_type(const DebugInfo *debug, Type *type)
{
    if (type->kind != TYPE_RECORD)
        return type->kind < TYPE_ENUM ? debug->basics[type->kind] : NULL;
    int index = side_table_get(&debug->class_of_record, type->record);
    return index == NONE ? NULL : debug->classes.items[index];
}

/* A class is remembered before its members are described, since they may point back at it. */
const DataType *describe_type(Lowering *lowering, Type *type)
{
    Arena *arena = &lowering->program->arena;
    DebugInfo *debug = &lowering->debug;
    const DataType *known = remembered_type(debug, type);
    if (known)
        return known;
    DataType *described = arena_new(arena, DataType);
    if (type->kind < TYPE_ENUM) {
        debug->basics[type->kind] = described;
    } else if (type->kind == TYPE_RECORD) {
        side_table_put(lowering->arena, &debug->class_of_record, type->record,
                       debug->classes.count);
        arena_push(lowering->arena, &debug->classes, described);
    }
    /* What is remembered serves `int` and `const int` alike. */
    Type *named = remembered_type(debug, type) ? type_unqualified(lowering->arena, type) : type;
    *described = (DataType){
        .kind = data_kind(type),
        .name = arena_string(arena, type_name(lowering->arena, named)),
        .size = type_size(type),
        .value = type_stored_as(type),
    };
    if (type->kind == TYPE_ARRAY)
        described->count = (uint64_t)MAXIMUM(type->count, 0);
    /* Classes can point at each other in a chain of any length. */
    if (++debug->type_depth > MAX_TREE_DEPTH / 2)
        described->kind = DATA_OTHER;
    if (described->kind == DATA_STRUCT)
        describe_members(lowering, described, type->record, 0);
    else if ((described->kind == DATA_POINTER || described->kind == DATA_ARRAY) &&
             type->target->kind != TYPE_VOID)
        described->element = describe_type(lowering, type->target);
    debug->type_depth--;
    return described;
}

/* A function that is compiled for both sides has each of its variables described once. */
int describe_variable(Lowering *lowering, const Object *object)
{
    Program *program = lowering->program;
    if (!object->name || span_is_system(object->span))
        return NONE;
    int known = side_table_get(&lowering->debug.variable_of_object, object);
    if (known != NONE)
        return known;
    Variable variable = {
        .name = arena_string(&program->arena, object->name),
        .span = object->span,
        .last_line = *object->last_line,
        .type = describe_type(lowering, object->type),
    };
    side_table_put(lowering->arena, &lowering->debug.variable_of_object, object,
                   program->variables.count);
    arena_push(&program->arena, &program->variables, variable);
    return program->variables.count - 1;
}

/* The array or pointer that an access starts from, and whether a pointer was read on the way. */
static const Node *base_of(const Node *node, bool *is_indirect)
{
    for (;; node = node->left) {
        bool is_holder = node->type->kind == TYPE_ARRAY || *is_indirect;
        switch (node->kind) {
        case NODE_MEMBER:
            if (is_holder)
                return node;
            break;
        case NODE_LOAD:
        case NODE_UPDATE: *is_indirect = true; break;
        case NODE_DEREFERENCE:
        case NODE_ADDRESS:
        case NODE_OFFSET:
        case NODE_CONVERT: break;
        default: return node;
        }
    }
}

/* The static variable that holds this array, perhaps as a member of a member; or NULL. */
static const Object *enclosing_static(const Node *base)
{
    bool is_indirect = false;
    while (base->kind == NODE_MEMBER && !is_indirect)
        base = base_of(base->left, &is_indirect);
    return !is_indirect && base->kind == NODE_OBJECT && base->object->is_static ? base->object
                                                                                : NULL;
}

/* True if `part` is where `whole` starts, as `a` is in `a[i]` but not in `*(a + i)`. What the
 * front end supplied, such as an implicit `this`, covers all of the whole or none of it. */
static bool is_written_first(const Node *part, const Node *whole)
{
    return part->span.line == whole->span.line && part->span.column == whole->span.column &&
           part->span.length < whole->span.length;
}

/* Whether `.` or `->` is written on the way to the access, outside any brackets. */
static bool names_member(const Node *node)
{
    for (const Node *outer = node; node;) {
        if (node->is_parenthesised && node != outer)
            return false;
        switch (node->kind) {
        case NODE_MEMBER:
            if (node->left->span.column != node->span.column ||
                node->left->span.length != node->span.length)
                return true;
            node = node->left;
            break;
        case NODE_TEMPORARY: node = node->object->initialiser; break;
        case NODE_CALL:
            if (!node->routine || !node->routine->has_this)
                return false;
            if (!string_starts_with(node->routine->name, "operator"))
                return node->list.items[0]->span.length < node->span.length;
            node = node->list.items[0];
            break;
        case NODE_LOAD:
        case NODE_UPDATE:
        case NODE_DEREFERENCE:
        case NODE_ADDRESS:
        case NODE_OFFSET:
        case NODE_CONVERT: node = node->left; break;
        default: return false;
        }
    }
    return false;
}

/* The array of an access such as `a[i]`, if that is a local variable; otherwise NONE. */
static int indexed_variable(const Lowering *lowering, const Node *access, const Node *base)
{
    bool is_indexed = base->kind == NODE_OBJECT && base->type->kind == TYPE_ARRAY &&
                      is_written_first(base, access);
    return is_indexed ? side_table_get(&lowering->debug.variable_of_object, base->object) : NONE;
}

static int add_site(Lowering *lowering, Side side, const Node *node, const char *text,
                    Type *accessed, const char *destination)
{
    Arena *arena = &lowering->program->arena;
    bool is_indirect = false;
    const Node *base = base_of(node, &is_indirect);
    const Object *object = is_indirect ? NULL : enclosing_static(base);
    const char *name = base->kind == NODE_OBJECT   ? base->object->name
                       : base->kind == NODE_MEMBER ? base->member->name
                                                   : NULL;
    Site site = {
        .span = node->span,
        .text = arena_string(arena, text),
        .base = name ? arena_string(arena, name) : "",
        .destination = destination ? arena_string(arena, destination) : NULL,
        .accessed = describe_type(lowering, accessed),
        .symbol = object ? reference_object(lowering, object, side, node->span) : NONE,
        .variable = is_indirect ? NONE : indexed_variable(lowering, node, base),
        .names_member = names_member(node),
    };
    /* The host may take such a variable's address. Only here is it known to go further. */
    if (object && side == SIDE_HOST && object->space != SPACE_GENERIC &&
        object->space != SPACE_SHARED && !object->is_managed)
        lowering_warn(lowering, node->span,
                      "'%s' lives on the GPU, so the host cannot use it directly; copy it with "
                      "cudaMemcpyToSymbol or cudaMemcpyFromSymbol",
                      object->name);
    arena_push(arena, &lowering->program->sites, site);
    return lowering->program->sites.count - 1;
}

/* A plain local variable will live in a register, so it gets no site. In instrumented code one that
 * starts without a value may stay in memory. */
static bool needs_site(const Lowering *lowering, const Object *object)
{
    return object->name &&
           (object->is_static || (lowering->program->is_instrumented && !object->initialiser));
}

int describe_site(Lowering *lowering, Side side, const Node *place, const char *destination)
{
    if (!place || !place->span.source || span_is_system(place->span) ||
        (place->kind == NODE_OBJECT && !needs_site(lowering, place->object)))
        return NONE;
    return add_site(lowering, side, place, span_text(lowering->arena, place->span), place->type,
                    destination);
}

/* atomicAdd(&bins[i], 1) accesses bins[i], and atomicAdd(total, 1) accesses *total. */
int describe_pointee(Lowering *lowering, Side side, const Node *pointer)
{
    if (pointer->type->kind != TYPE_POINTER || span_is_system(pointer->span))
        return NONE;
    Type *target = pointer->type->target;
    while (pointer->kind == NODE_CONVERT)
        pointer = pointer->left;
    if (pointer->kind == NODE_ADDRESS && pointer->left->type->kind != TYPE_ARRAY)
        return describe_site(lowering, side, pointer->left, NULL);
    if (target->kind == TYPE_VOID ||
        (pointer->kind == NODE_ADDRESS && pointer->left->kind == NODE_STRING))
        return NONE;
    Arena *arena = lowering->arena;
    const char *text = arena_format(arena, pointer->kind == NODE_OFFSET ? "*(%s)" : "*%s",
                                    span_text(arena, pointer->span));
    return add_site(lowering, side, pointer, text, target, NULL);
}

static int add_plain_site(Lowering *lowering, Site site)
{
    site.symbol = site.variable = NONE;
    arena_push(&lowering->program->arena, &lowering->program->sites, site);
    return lowering->program->sites.count - 1;
}

int describe_buffer(Lowering *lowering, const Node *pointer)
{
    while (pointer->kind == NODE_CONVERT)
        pointer = pointer->left;
    if (pointer->type->kind != TYPE_POINTER || span_is_system(pointer->span) ||
        pointer->type->target->kind == TYPE_VOID)
        return NONE;
    return add_plain_site(lowering,
                          (Site){.span = pointer->span,
                                 .text = "",
                                 .base = "",
                                 .accessed = describe_type(lowering, pointer->type->target)});
}

int describe_missing_result(Lowering *lowering, const Routine *routine, Span span)
{
    const char *name = arena_string(&lowering->program->arena, routine->name);
    return add_plain_site(lowering,
                          (Site){.span = span,
                                 .text = name,
                                 .base = name,
                                 .accessed = describe_type(lowering, routine->type->target),
                                 .is_missing_result = true});
}

bool is_plain_read(const Node *value)
{
    while (value->kind == NODE_CONVERT)
        value = value->left;
    return value->kind == NODE_LOAD;
}

const char *describe_destination(Lowering *lowering, const Node *place, const Node *value)
{
    return is_plain_read(value) && !span_is_system(place->span)
               ? span_text(lowering->arena, place->span)
               : NULL;
}
