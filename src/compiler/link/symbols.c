/* Static variables and string literals: each becomes a symbol, with an address and its initial
 * bytes, when code first mentions it. */
#include "compiler/lowering/lowering.h"

enum {
    /* What every CUDA GPU so far offers. */
    MAX_CONSTANT_BYTES = 64 << 10,
    /* Unused bytes after each variable, so that running off its end hits no other. */
    SYMBOL_GAP = 64,
    /* The GPU's globals start on a line of the cache, as cudaMalloc's blocks do. */
    GLOBAL_ALIGNMENT = 256,
};

static Address window_of(Space space)
{
    return space == SPACE_HOST     ? WINDOW_HOST_DATA
           : space == SPACE_GLOBAL ? WINDOW_DEVICE_DATA
                                   : WINDOW_CONSTANT;
}

static int add_symbol(Lowering *lowering, Symbol symbol)
{
    Program *program = lowering->program;
    uint64_t *used = &lowering->used_bytes[symbol.space];
    if (symbol.space != SPACE_SHARED) {
        bool is_variable = symbol.space == SPACE_GLOBAL && !symbol.is_read_only;
        uint64_t start = ROUND_UP(
            *used, (uint64_t)MAXIMUM(symbol.alignment, is_variable ? GLOBAL_ALIGNMENT : 1));
        symbol.address = window_of(symbol.space) + start;
        *used = start + symbol.size + (symbol.space == SPACE_CONSTANT ? 0 : SYMBOL_GAP);
    }
    if (symbol.space == SPACE_CONSTANT && *used > MAX_CONSTANT_BYTES)
        lowering_fail(lowering, symbol.span,
                      "with '%s', the __constant__ variables take %llu bytes; a GPU has %d",
                      symbol.name, (unsigned long long)*used, MAX_CONSTANT_BYTES);
    if (*used > WINDOW_BYTES)
        lowering_fail(lowering, symbol.span,
                      "the global variables take more than 4 GiB; allocate them instead");
    symbol.name = arena_string(&program->arena, symbol.name);
    arena_push(&program->arena, &program->symbols, symbol);
    return program->symbols.count - 1;
}

int symbol_for_string(Lowering *lowering, const Node *string, Side side)
{
    Program *program = lowering->program;
    uint64_t size = type_size(string->type);
    bool is_shareable = strlen(string->text) + 1 == size;
    const int *known = is_shareable ? map_get(&lowering->strings[side], string->text) : NULL;
    if (known)
        return *known;
    Symbol symbol = {"a string",
                     string->span,
                     describe_type(lowering, string->type),
                     side == SIDE_HOST ? SPACE_HOST : SPACE_GLOBAL,
                     .size = size,
                     .alignment = 1,
                     .initial = arena_copy(&program->arena, string->text, size),
                     .is_read_only = true};
    int index = add_symbol(lowering, symbol);
    if (is_shareable)
        map_put(lowering->arena, &lowering->strings[side], string->text,
                arena_copy(lowering->arena, &index, sizeof index));
    return index;
}

static Address address_of(Lowering *lowering, const Storage *target, Side side, Span span)
{
    if (target->routine)
        return function_address(lowering, target->routine, side, span);
    int index = target->string ? symbol_for_string(lowering, target->string, side)
                               : symbol_for_object(lowering, target->object, side, span);
    return lowering->program->symbols.items[index].address;
}

static void relocate_pointer(Lowering *lowering, uint8_t *bytes, Side side, Span span)
{
    uint64_t pointer;
    memcpy(&pointer, bytes, sizeof pointer);
    const Storage *target = storage_at(lowering->units[side], pointer);
    if (target && (target->routine || target->string || target->object))
        pointer = address_of(lowering, target, side, span) + (uint32_t)pointer;
    memcpy(bytes, &pointer, sizeof pointer);
}

/* Replaces the evaluator's pointers with real addresses. */
static void relocate(Lowering *lowering, uint8_t *bytes, Type *type, Side side, Span span)
{
    if (type->kind == TYPE_POINTER || type_is_reference(type)) {
        relocate_pointer(lowering, bytes, side, span);
    } else if (type->kind == TYPE_ARRAY && !type_is_arithmetic(type_innermost(type))) {
        for (int64_t i = 0; i < type->count; i++)
            relocate(lowering, bytes + (uint64_t)i * type_size(type->target), type->target, side,
                     span);
    } else if (type->kind == TYPE_RECORD) {
        if (type->record->table)
            relocate_pointer(lowering, bytes, side, span);
        if (type->record->base)
            relocate(lowering, bytes, type->record->base, side, span);
        array_each (member, &type->record->members)
            relocate(lowering, bytes + (*member)->offset, (*member)->type, side, span);
    }
}

/* Where the sides read the file differently, the device's reading defines its variables. */
static Object *device_twin(Lowering *lowering, Object *object)
{
    if (lowering->units[SIDE_HOST] != lowering->units[SIDE_DEVICE])
        array_each (other, &lowering->units[SIDE_DEVICE]->statics)
            if ((*other)->space == object->space &&
                string_equal((*other)->full_name, object->full_name))
                return *other;
    return object;
}

static void check_use(Lowering *lowering, const Object *object, Side side, Span span)
{
    bool is_hosts = !object->owner || object->owner->sides == ON_HOST;
    bool is_copyable =
        object->table_of || (object->value && (object->constant || object->is_constexpr));
    if (object->failure)
        lowering_fail(lowering, object->failure->span, "%s", object->failure->message);
    else if (object->is_extern && object->space != SPACE_SHARED)
        lowering_fail(lowering, span, "'%s' is declared but never defined", object->full_name);
    else if (side == SIDE_HOST && object->space == SPACE_SHARED)
        lowering_fail(lowering, span, "'%s' is __shared__, so only the GPU can use it",
                      object->name);
    else if (side == SIDE_DEVICE && object->space == SPACE_GENERIC && is_hosts && object->name &&
             !is_copyable)
        lowering_fail(lowering, span,
                      "'%s' is a host variable, so GPU code cannot use it; pass it to the "
                      "kernel as an argument, or declare it __device__ or __constant__",
                      object->name);
}

/* A function that is pure, or only for the other side, has a null entry. */
static uint8_t *fill_table(Lowering *lowering, const Record *record, Side side, Span span)
{
    Address *entries = arena_array(&lowering->program->arena, Address, record->virtuals.count);
    for (int i = 0; i < record->virtuals.count; i++) {
        Routine *routine = record->virtuals.items[i];
        if (!routine->is_pure && routine_for_side(routine, side))
            entries[i] = function_address(lowering, routine, side, span);
    }
    return (uint8_t *)entries;
}

int symbol_for_object(Lowering *lowering, Object *object, Side side, Span span)
{
    Program *program = lowering->program;
    check_use(lowering, object, side, span);
    if (object->space != SPACE_GENERIC && side == SIDE_HOST) {
        object = device_twin(lowering, object);
        side = SIDE_DEVICE;
    }
    if (object->symbol[side])
        return object->symbol[side] - 1;
    Space space = object->space != SPACE_GENERIC ? object->space
                  : side == SIDE_HOST            ? SPACE_HOST
                                                 : SPACE_GLOBAL;
    bool is_dynamic = space == SPACE_SHARED && object->is_extern;
    Symbol symbol = {object->name ? object->name : "(temporary)",
                     object->span,
                     describe_type(lowering, object->type),
                     space,
                     .size = is_dynamic ? 0 : type_size(object->type),
                     .alignment = MAXIMUM(object->alignment, type_alignment(object->type)),
                     .is_managed = object->is_managed,
                     .is_dynamic = is_dynamic,
                     .is_virtual_table = object->table_of};
    uint8_t *initial = object->value && object->value->bytes
                           ? arena_copy(&program->arena, object->value->bytes, symbol.size)
                           : NULL;
    symbol.initial =
        object->table_of ? fill_table(lowering, object->table_of, side, span) : initial;
    int index = add_symbol(lowering, symbol);
    object->symbol[side] = index + 1;
    if (initial)
        arena_push(lowering->arena, &lowering->unrelocated, (Unrelocated){initial, object, side});
    return index;
}

/* Relocating one symbol may add others. */
void symbols_relocate(Lowering *lowering)
{
    while (lowering->unrelocated.count) {
        Unrelocated next = lowering->unrelocated.items[--lowering->unrelocated.count];
        relocate(lowering, next.bytes, next.object->type, next.side, next.object->span);
    }
}
