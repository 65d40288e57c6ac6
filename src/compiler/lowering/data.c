/* Lowering static data: variables, vtables and string literals.
 *
 * The constant evaluator has worked out the initial bytes, but the pointers among them are of its
 * own kind (see storage_at()). Each becomes a relocation, for the linker to fill in. */
#include "compiler/lowering/debug_info.h"
#include "compiler/lowering/references.h"

/* The initial bytes being searched for pointers. */
typedef struct InitialBytes {
    Lowering *lowering;
    uint8_t *bytes;
    Side side;
    Span span;
} InitialBytes;

/* Leaves only the addend in the bytes: how far into its target the pointer points. */
static void add_relocation(const InitialBytes *data, uint64_t offset, const Storage *target,
                           uint64_t addend)
{
    Lowering *lowering = data->lowering;
    if (target->object && target->object->space == SPACE_SHARED)
        lowering_fail(lowering, data->span,
                      "each block has its own '%s', so an initial value cannot point to it; take "
                      "its address inside the kernel",
                      target->object->name);
    if (target->routine)
        reference_function_address(lowering, target->routine, data->side, data->span);
    else if (target->string)
        reference_string(lowering, target->string, data->side);
    else
        reference_object(lowering, target->object, data->side, data->span);
    array_last(&lowering->requests)->offset = offset;
    memcpy(data->bytes + offset, &addend, sizeof addend);
}

/* A union or a base class may lead here twice. The second visit finds a mere number. */
static void relocate_pointer(const InitialBytes *data, uint64_t offset)
{
    uint64_t pointer;
    memcpy(&pointer, data->bytes + offset, sizeof pointer);
    const Storage *target = storage_at(data->lowering->unit, pointer);
    if (target && (target->routine || target->string || target->object))
        add_relocation(data, offset, target, (uint32_t)pointer);
}

static void relocate_pointers(const InitialBytes *data, uint64_t offset, Type *type)
{
    if (type->kind == TYPE_POINTER || type_is_reference(type)) {
        relocate_pointer(data, offset);
    } else if (type->kind == TYPE_ARRAY && !type_is_arithmetic(type_innermost(type))) {
        for (int64_t i = 0; i < type->count; i++)
            relocate_pointers(data, offset + (uint64_t)i * type_size(type->target), type->target);
    } else if (type->kind == TYPE_RECORD) {
        /* The pointer to the vtable comes first, and is not among the members. */
        if (type->record->vtable)
            relocate_pointer(data, offset);
        if (type->record->base)
            relocate_pointers(data, offset, type->record->base);
        array_each (member, &type->record->members)
            relocate_pointers(data, offset + (*member)->offset, (*member)->type);
    }
}

/* A function that is pure, or only for the other side, has a null entry. */
static uint8_t *lower_vtable(Lowering *lowering, const Record *record, Side side, Span use)
{
    Address *entries = arena_array(&lowering->program->arena, Address, record->virtuals.count);
    InitialBytes data = {
        .lowering = lowering, .bytes = (uint8_t *)entries, .side = side, .span = use};
    for (int i = 0; i < record->virtuals.count; i++) {
        Routine *routine = record->virtuals.items[i];
        if (!routine->is_pure && routine_for_side(routine, side))
            add_relocation(&data, (uint64_t)i * sizeof *entries, &(Storage){.routine = routine}, 0);
    }
    return data.bytes;
}

/* Where data lives that names no space. */
static Space default_space(Side side)
{
    return side == SIDE_HOST ? SPACE_HOST : SPACE_GLOBAL;
}

static DataDefinition lower_variable(Lowering *lowering, const Object *object, Side side, Span use)
{
    Arena *arena = &lowering->program->arena;
    bool is_dynamic = object->space == SPACE_SHARED && object->is_extern;
    DataDefinition definition = {
        .symbol = {
            .name = arena_string(arena, object->name ? object->name : "(temporary)"),
            .span = object->span,
            .type = describe_type(lowering, object->type),
            .space = object->space == SPACE_GENERIC ? default_space(side) : object->space,
            .size = is_dynamic ? 0 : type_size(object->type),
            .alignment = MAXIMUM(object->alignment, type_alignment(object->type)),
            .is_managed = object->is_managed,
            .is_dynamic = is_dynamic,
            .is_virtual_table = object->vtable_of,
        }};
    if (object->vtable_of) {
        definition.bytes = lower_vtable(lowering, object->vtable_of, side, use);
    } else if (object->value && object->value->bytes) {
        definition.bytes = arena_copy(arena, object->value->bytes, definition.symbol.size);
        InitialBytes data = {
            .lowering = lowering, .bytes = definition.bytes, .side = side, .span = object->span};
        relocate_pointers(&data, 0, object->type);
    }
    return definition;
}

static DataDefinition lower_string(Lowering *lowering, const Node *string, Side side)
{
    Symbol symbol = {
        .name = "a string",
        .span = string->span,
        .type = describe_type(lowering, string->type),
        .space = default_space(side),
        .size = type_size(string->type),
        .alignment = 1,
        .is_read_only = true,
    };
    return (DataDefinition){.symbol = symbol,
                            .bytes =
                                arena_copy(&lowering->program->arena, string->text, symbol.size)};
}

DataDefinition lower_data(ObjectFile *file, int symbol, Span use)
{
    Lowering *lowering = file->lowering;
    SymbolOrigin origin = lowering->origins.items[symbol];
    assert(!origin.routine && file->symbols.items[symbol].is_defined);
    DataDefinition definition = origin.string
                                    ? lower_string(lowering, origin.string, origin.side)
                                    : lower_variable(lowering, origin.object, origin.side, use);
    definition.symbol.initial = definition.bytes;
    definition.requests = take_requests(lowering);
    return definition;
}
