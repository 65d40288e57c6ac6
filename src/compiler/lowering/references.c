/* Keeps the object file's symbol table, and the list of what a definition asks of the linker.
 *
 * The host and the GPU run different code and have different memories. So a __host__ __device__
 * function, a string literal or a constant that both use is two symbols, one for each side. */
#include "compiler/lowering/references.h"

static void request_message(Lowering *lowering, LinkRequestKind kind, Span span, const char *format,
                            va_list arguments)
{
    const Message *message = arena_message_list(lowering->arena, format, arguments);
    arena_push(lowering->arena, &lowering->requests,
               (LinkRequest){.kind = kind, .span = span, .symbol = NONE, .message = message});
}

void lowering_fail(Lowering *lowering, Span span, const char *format, ...)
{
    if (lowering->has_failed)
        return;
    lowering->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    request_message(lowering, REQUEST_ERROR, span, format, arguments);
    va_end(arguments);
}

void lowering_warn(Lowering *lowering, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    request_message(lowering, REQUEST_WARNING, span, format, arguments);
    va_end(arguments);
}

static int request_symbol(Lowering *lowering, LinkRequestKind kind, int symbol, Span span)
{
    if (!lowering->has_failed)
        arena_push(lowering->arena, &lowering->requests,
                   (LinkRequest){.kind = kind, .span = span, .symbol = symbol});
    return symbol;
}

LinkRequests take_requests(Lowering *lowering)
{
    LinkRequests requests = lowering->requests;
    lowering->requests = (LinkRequests){0};
    lowering->has_failed = false;
    return requests;
}

static int add_symbol(Lowering *lowering, SymbolOrigin origin, ObjectSymbol symbol)
{
    int index = lowering->file.symbols.count;
    assert(index == lowering->origins.count);
    arena_push(lowering->arena, &lowering->file.symbols, symbol);
    arena_push(lowering->arena, &lowering->origins, origin);
    const void *declaration = origin.routine ? (const void *)origin.routine : origin.object;
    if (declaration)
        side_table_put(lowering->arena, &lowering->symbols[origin.side], declaration, index);
    return index;
}

/* Where the sides read the file differently, the device's reading defines the kernels and the GPU's
 * variables, and the host's reading imports them. */
static bool imports_from_device(const Lowering *lowering)
{
    return !(lowering->sides & ON_DEVICE);
}

static int function_symbol(Lowering *lowering, const Routine *routine, Side side)
{
    int known = side_table_get(&lowering->symbols[side], routine);
    if (known != NONE)
        return known;
    const Attributes *attributes = &routine->attributes;
    ObjectSymbol symbol = {
        .kind = attributes->is_global ? SYMBOL_KERNEL : SYMBOL_FUNCTION,
        .name = routine->full_name,
        .span = routine->span,
        .failure = routine->failure,
        .is_defined = routine->body || attributes->instruction || attributes->is_trap,
    };
    if (attributes->is_global && lowering->sides != ON_BOTH) {
        symbol.signature = type_name(lowering->arena, routine->type);
        symbol.is_import = side == SIDE_HOST;
    }
    return add_symbol(lowering, (SymbolOrigin){.routine = routine, .side = side}, symbol);
}

static int reference_function(Lowering *lowering, LinkRequestKind kind, Routine *wanted, Side side,
                              Span span)
{
    if (wanted->attributes.is_global && side == SIDE_HOST) {
        if (imports_from_device(lowering))
            return request_symbol(lowering, kind, function_symbol(lowering, wanted, side), span);
        side = SIDE_DEVICE;
    }
    const Routine *routine = routine_for_side(wanted, side);
    if (routine)
        return request_symbol(lowering, kind, function_symbol(lowering, routine, side), span);
    lowering_fail(lowering, span, "%p", routine_wrong_side(lowering->arena, wanted, side));
    return NONE;
}

int reference_callee(Lowering *lowering, Routine *routine, Side side, Span span)
{
    return reference_function(lowering, REQUEST_CALL, routine, side, span);
}

int reference_function_address(Lowering *lowering, Routine *routine, Side side, Span span)
{
    if (side == SIDE_HOST && !routine_for_side(routine, side) && !routine->attributes.is_global)
        lowering_fail(lowering, span,
                      "host code cannot take the address of the __device__ function '%s'; "
                      "keep it in a __device__ variable",
                      routine->name);
    return reference_function(lowering, REQUEST_ADDRESS, routine, side, span);
}

void export_kernel(Lowering *lowering, Routine *kernel)
{
    const Routine *routine = routine_for_side(kernel, SIDE_DEVICE);
    assert(routine);
    arena_push(lowering->arena, &lowering->file.exports,
               function_symbol(lowering, routine, SIDE_DEVICE));
}

/* `extern __shared__` is complete as it stands: the launch provides the memory. */
static bool is_defined(const Object *object)
{
    return !object->is_extern || object->space == SPACE_SHARED;
}

static int object_symbol(Lowering *lowering, const Object *object, Side side)
{
    /* There is only one of a variable that names its space, whichever side mentions it. */
    bool is_on_gpu = object->space != SPACE_GENERIC;
    if (is_on_gpu)
        side = SIDE_DEVICE;
    int known = side_table_get(&lowering->symbols[side], object);
    if (known != NONE)
        return known;
    ObjectSymbol symbol = {
        .kind = SYMBOL_DATA,
        .name = object->full_name,
        .span = object->span,
        .is_defined = is_defined(object),
    };
    /* Only the space has to agree, so the sides may spell its type differently. */
    if (is_on_gpu && lowering->sides != ON_BOTH) {
        symbol.signature = object->space == SPACE_CONSTANT ? "__constant__" : "__device__";
        symbol.is_import = imports_from_device(lowering) && symbol.is_defined;
    }
    return add_symbol(lowering, (SymbolOrigin){.object = object, .side = side}, symbol);
}

static void check_use(Lowering *lowering, const Object *object, Side side, Span span)
{
    bool is_hosts = !object->owner || object->owner->sides == ON_HOST;
    /* The GPU can have a copy of its own of what never changes. */
    bool is_copyable =
        object->vtable_of || (object->value && (object->constant || object->is_constexpr));
    if (object->failure)
        lowering_fail(lowering, object->failure->span, "%p", object->failure->problem);
    else if (!is_defined(object))
        return; /* That is the linker's to report. */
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

int reference_object(Lowering *lowering, const Object *object, Side side, Span span)
{
    check_use(lowering, object, side, span);
    return request_symbol(lowering, REQUEST_ADDRESS, object_symbol(lowering, object, side), span);
}

void export_variable(Lowering *lowering, const Object *object)
{
    assert(object->space == SPACE_GLOBAL || object->space == SPACE_CONSTANT);
    arena_push(lowering->arena, &lowering->file.exports,
               object_symbol(lowering, object, SIDE_DEVICE));
}

/* Literals with the same text are one symbol, as [lex.string] allows. */
int reference_string(Lowering *lowering, const Node *string, Side side)
{
    /* The map's keys end at the first zero, so it cannot tell "a\0b" from "a". */
    bool is_shareable = strlen(string->text) + 1 == type_size(string->type);
    const int *known = is_shareable ? map_get(&lowering->strings[side], string->text) : NULL;
    int symbol =
        known ? *known
              : add_symbol(
                    lowering, (SymbolOrigin){.string = string, .side = side},
                    (ObjectSymbol){.kind = SYMBOL_DATA, .span = string->span, .is_defined = true});
    if (is_shareable && !known)
        map_put(lowering->arena, &lowering->strings[side], string->text,
                arena_copy(lowering->arena, &symbol, sizeof symbol));
    return request_symbol(lowering, REQUEST_ADDRESS, symbol, string->span);
}
