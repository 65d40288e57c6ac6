/* What the program keeps of the source, for the pictures and the sanitizer: types, variables, and
 * each access as it was written. All of it is copied into the program's arena. */
#include "compiler/lowering/lowering.h"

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
                       (DataMember){arena_string(arena, member->name),
                                    (int)(offset + member->offset),
                                    describe_type(lowering, member->type)});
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

/* A class is remembered before its members are described, since they may point back at it. */
const DataType *describe_type(Lowering *lowering, Type *type)
{
    Arena *arena = &lowering->program->arena;
    const DataType **known = type->record && type->kind == TYPE_RECORD ? &type->record->described
                             : type->kind < TYPE_ENUM ? &lowering->basics[type->kind]
                                                      : NULL;
    if (known && *known)
        return *known;
    DataType *described = arena_new(arena, DataType);
    const char *name =
        type_name(lowering->arena, known ? type_unqualified(lowering->arena, type) : type);
    *described = (DataType){data_kind(type), arena_string(arena, name), type_size(type),
                            type_stored_as(type)};
    if (known)
        *known = described;
    if (type->kind == TYPE_ARRAY)
        described->count = (uint64_t)MAXIMUM(type->count, 0);
    /* Classes can point at each other in a chain of any length. */
    if (++lowering->type_depth > MAX_TREE_DEPTH / 2)
        described->kind = DATA_OTHER;
    if (described->kind == DATA_STRUCT)
        describe_members(lowering, described, type->record, 0);
    else if ((described->kind == DATA_POINTER || described->kind == DATA_ARRAY) &&
             type->target->kind != TYPE_VOID)
        described->element = describe_type(lowering, type->target);
    lowering->type_depth--;
    return described;
}

int describe_variable(Lowering *lowering, Object *object)
{
    Program *program = lowering->program;
    if (!object->name || span_is_system(object->span))
        return NONE;
    if (!object->variable) {
        arena_push(&program->arena, &program->variables,
                   (Variable){arena_string(&program->arena, object->name), object->span,
                              scope_last_line(object->scope),
                              describe_type(lowering, object->type)});
        object->variable = program->variables.count;
    }
    return object->variable - 1;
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

static void warn_of_device_variable(Emitter *emitter, const Object *object, Span span)
{
    if (emitter->side == SIDE_HOST && object->space != SPACE_GENERIC && !object->is_managed)
        report_warning(emitter->lowering->diagnostics, span,
                       "'%s' lives on the GPU, so the host cannot use it directly; copy it with "
                       "cudaMemcpyToSymbol or cudaMemcpyFromSymbol",
                       object->name);
}

static int add_site(Emitter *emitter, const Node *node, const char *text, Type *accessed,
                    const char *destination)
{
    Lowering *lowering = emitter->lowering;
    Arena *arena = &lowering->program->arena;
    bool is_indirect = false;
    const Node *base = base_of(node, &is_indirect);
    const Object *object = is_indirect ? NULL : enclosing_static(base);
    const char *name = base->kind == NODE_OBJECT   ? base->object->name
                       : base->kind == NODE_MEMBER ? base->member->name
                                                   : NULL;
    Site site = {node->span,
                 arena_string(arena, text),
                 name ? arena_string(arena, name) : "",
                 destination ? arena_string(arena, destination) : NULL,
                 describe_type(lowering, accessed),
                 object ? symbol_for_object(lowering, (Object *)object, emitter->side, node->span)
                        : NONE};
    bool is_local_array = base->kind == NODE_OBJECT && !is_indirect &&
                          base->type->kind == TYPE_ARRAY && is_written_first(base, node);
    site.variable = is_local_array ? base->object->variable - 1 : NONE;
    site.names_member = names_member(node);
    if (object)
        warn_of_device_variable(emitter, object, node->span);
    arena_push(arena, &lowering->program->sites, site);
    return lowering->program->sites.count - 1;
}

int describe_site(Emitter *emitter, const Node *place, const char *destination)
{
    if (!place || !place->span.source || span_is_system(place->span) ||
        (place->kind == NODE_OBJECT && (!place->object->is_static || !place->object->name)))
        return NONE;
    return add_site(emitter, place, span_text(emitter->lowering->arena, place->span), place->type,
                    destination);
}

/* atomicAdd(&bins[i], 1) accesses bins[i], and atomicAdd(total, 1) accesses *total. */
int describe_pointee(Emitter *emitter, const Node *pointer)
{
    if (pointer->type->kind != TYPE_POINTER || span_is_system(pointer->span))
        return NONE;
    Type *target = pointer->type->target;
    while (pointer->kind == NODE_CONVERT)
        pointer = pointer->left;
    if (pointer->kind == NODE_ADDRESS && pointer->left->type->kind != TYPE_ARRAY)
        return describe_site(emitter, pointer->left, NULL);
    if (target->kind == TYPE_VOID ||
        (pointer->kind == NODE_ADDRESS && pointer->left->kind == NODE_STRING))
        return NONE;
    Arena *arena = emitter->lowering->arena;
    const char *text = arena_format(arena, pointer->kind == NODE_OFFSET ? "*(%s)" : "*%s",
                                    span_text(arena, pointer->span));
    return add_site(emitter, pointer, text, target, NULL);
}

bool is_plain_read(const Node *value)
{
    while (value->kind == NODE_CONVERT)
        value = value->left;
    return value->kind == NODE_LOAD;
}

const char *describe_destination(Emitter *emitter, const Node *place, const Node *value)
{
    return is_plain_read(value) && !span_is_system(place->span)
               ? span_text(emitter->lowering->arena, place->span)
               : NULL;
}
