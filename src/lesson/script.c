/* Turns what a run function recorded into a Script, and checks it against the compiled kernels. */
#include "lesson/script.h"

#include "base/suggest.h"

#include <math.h>

typedef struct {
    lua_State *lua;
    Arena *arena;
    const Program *program;
    const Machine *machine;
    Script *script;
    int line; /* Of the buffer or command being read. */
} ScriptReader;

static const DataType elements[] = {
    {DATA_SCALAR, "char", 1, VALUE_S8},       {DATA_SCALAR, "unsigned char", 1, VALUE_U8},
    {DATA_SCALAR, "short", 2, VALUE_S16},     {DATA_SCALAR, "unsigned short", 2, VALUE_U16},
    {DATA_SCALAR, "int", 4, VALUE_S32},       {DATA_SCALAR, "unsigned", 4, VALUE_U32},
    {DATA_SCALAR, "long long", 8, VALUE_S64}, {DATA_SCALAR, "float", 4, VALUE_F32},
    {DATA_SCALAR, "double", 8, VALUE_F64},
};

static const char *const memory_kinds[] = {
    [MEMORY_HOST] = "host",
    [MEMORY_PINNED] = "pinned",
    [MEMORY_DEVICE] = "device",
    [MEMORY_MANAGED] = "managed",
};

static const char *const command_kinds[] = {
    [COMMAND_COPY] = "copy",
    [COMMAND_LAUNCH] = "launch",
    [COMMAND_SYNCHRONIZE] = "synchronize",
    [COMMAND_SET_DEVICE] = "use",
    [COMMAND_ENABLE_PEER] = "enable_peer",
    [COMMAND_PREFETCH] = "prefetch",
    [COMMAND_HOST_TOUCH] = "touch",
    [COMMAND_EMPTY_CACHES] = "empty_caches",
};

static int read_kind(ScriptReader *reader, const char *const *kinds, int count)
{
    const char *kind = table_string(reader->lua, "kind", reader->arena);
    int index = 0;
    while (index < count - 1 && !string_equal(kinds[index], kind))
        index++;
    return index;
}

static int read_device(ScriptReader *reader)
{
    int device = (int)table_integer(reader->lua, "device", NONE);
    if (device >= reader->machine->gpu_count)
        sandbox_fail(reader->lua, reader->line, NULL,
                     "there is no GPU %d: this machine has %d; set 'gpus' in the step's machine",
                     device, reader->machine->gpu_count);
    return device;
}

static const void *read_contents(ScriptReader *reader)
{
    size_t size;
    lua_getfield(reader->lua, -1, "bytes");
    const char *bytes = lua_tolstring(reader->lua, -1, &size);
    const void *copy = bytes ? arena_copy(reader->arena, bytes, size) : NULL;
    lua_pop(reader->lua, 1);
    return copy;
}

static void bind_symbol(ScriptReader *reader, Buffer *buffer, const char *name)
{
    buffer->symbol = program_find_symbol(reader->program, name);
    if (buffer->symbol == NONE)
        sandbox_fail(reader->lua, reader->line, name,
                     "no kernel uses a __device__ or __constant__ variable '%s'", name);
    const Symbol *symbol = &reader->program->symbols.items[buffer->symbol];
    if (symbol->space == SPACE_SHARED)
        sandbox_fail(reader->lua, reader->line, name,
                     "'%s' cannot take these contents: it is shared memory", name);
    if (buffer->count * buffer->element->size > symbol->size)
        sandbox_fail(reader->lua, reader->line, name,
                     "'%s' cannot take these contents: it is too small", name);
}

static Buffer read_buffer(ScriptReader *reader)
{
    lua_State *lua = reader->lua;
    reader->line = (int)table_integer(lua, "line", 0);
    Buffer buffer = {
        .name = table_string(lua, "name", reader->arena),
        .element = elements,
        .count = (uint64_t)table_integer(lua, "count", 0),
        .kind = (MemoryKind)read_kind(reader, memory_kinds, COUNT_OF(memory_kinds)),
        .device = read_device(reader),
        .initial = read_contents(reader),
        .symbol = NONE,
    };
    const char *element = table_string(lua, "element", reader->arena);
    for (int i = 0; i < COUNT_OF(elements); i++)
        if (string_equal(elements[i].name, element))
            buffer.element = &elements[i];
    const char *symbol = table_string(lua, "symbol", reader->arena);
    if (symbol)
        bind_symbol(reader, &buffer, symbol);
    return buffer;
}

static Place read_place(lua_State *lua)
{
    return (Place){(int)table_integer(lua, "buffer", 0), (uint64_t)table_integer(lua, "offset", 0)};
}

static Place read_place_field(lua_State *lua, const char *key)
{
    lua_getfield(lua, -1, key);
    Place place = read_place(lua);
    lua_pop(lua, 1);
    return place;
}

static Dim3 read_dimensions(lua_State *lua, const char *key)
{
    lua_getfield(lua, -1, key);
    Dim3 size = {(uint32_t)table_integer(lua, "x", 1), (uint32_t)table_integer(lua, "y", 1),
                 (uint32_t)table_integer(lua, "z", 1)};
    lua_pop(lua, 1);
    return size;
}

/* `format` takes the parameter's name and type, and then perhaps `detail`. */
static _Noreturn void refuse_argument(ScriptReader *reader, const Parameter *parameter,
                                      const char *format, const char *detail)
{
    sandbox_fail(reader->lua, reader->line, NULL, format, parameter->name, parameter->type->name,
                 detail);
}

static const void *read_number(ScriptReader *reader, const Parameter *parameter)
{
    const DataType *type = parameter->type;
    double number = table_number(reader->lua, "number", 0);
    if (type->kind != DATA_SCALAR)
        refuse_argument(reader, parameter,
                        MESSAGE("the parameter '%s' has type %s, but is given a number"), NULL);
    if (type->value == VALUE_F32)
        return arena_copy(reader->arena, &(float){(float)number}, sizeof(float));
    if (type->value == VALUE_F64)
        return arena_copy(reader->arena, &number, sizeof number);

    double range = ldexp(1, 8 * (int)type->size);
    double least = value_is_signed(type->value) ? -range / 2 : 0;
    if (number != floor(number) || number < least || number >= least + range)
        refuse_argument(reader, parameter,
                        MESSAGE("the parameter '%s' has type %s, but is given %s"),
                        arena_format(reader->arena, "%.15g", number));
    int64_t whole = table_integer(reader->lua, "number", 0);
    /* A narrower parameter reads the first bytes, which are the low ones. */
    return arena_copy(reader->arena, &whole, sizeof whole);
}

static bool read_texture(lua_State *lua, ScriptArgument *argument)
{
    if (!table_enter(lua, "texture"))
        return false;
    argument->kind = ARGUMENT_TEXTURE;
    argument->texture.width = (int)table_integer(lua, "width", 0);
    argument->texture.height = (int)table_integer(lua, "height", 0);
    argument->texture.is_linear = table_boolean(lua, "linear");
    argument->texture.is_normalised = table_boolean(lua, "normalised");
    argument->texture.address_mode = (int)table_integer(lua, "address_mode", 0);
    lua_pop(lua, 1);
    return true;
}

/* A buffer of floats may stand for an array of structs, but not for one of ints. */
static bool can_point_to(const DataType *pointer, const DataType *element)
{
    if (pointer->kind != DATA_POINTER)
        return false;
    const DataType *target = pointer->element;
    return !target || target->kind != DATA_SCALAR ||
           (target->size == element->size &&
            value_is_float(target->value) == value_is_float(element->value));
}

static ScriptArgument read_argument(ScriptReader *reader, const Parameter *parameter)
{
    if (table_integer(reader->lua, "buffer", NONE) == NONE)
        return (ScriptArgument){.kind = ARGUMENT_VALUE, .value = read_number(reader, parameter)};

    ScriptArgument argument = {.kind = ARGUMENT_POINTER, .place = read_place(reader->lua)};
    Buffer *buffer = &reader->script->buffers.items[argument.place.buffer];
    if (read_texture(reader->lua, &argument)) {
        if (parameter->type->kind != DATA_SCALAR || parameter->type->value != VALUE_U64)
            refuse_argument(reader, parameter,
                            MESSAGE("the parameter '%s' has type %s, but is given a texture"),
                            NULL);
    } else if (!can_point_to(parameter->type, buffer->element)) {
        refuse_argument(reader, parameter,
                        MESSAGE("the parameter '%s' has type %s, but is given a buffer of %s"),
                        buffer->element->name);
    }
    buffer->name = buffer->name ? buffer->name : parameter->name;
    return argument;
}

static int find_kernel(ScriptReader *reader, const char *name)
{
    int kernel = program_find_kernel(reader->program, name);
    if (kernel != NONE)
        return kernel;
    Suggestion suggestion = {.typed = name};
    array_each (function, &reader->program->functions)
        if (function->kind == FUNCTION_KERNEL)
            suggestion_offer(&suggestion, function->name);
    if (suggestion.best && staging_of(reader->lua)->blame == BLAME_EDITED_CODE)
        sandbox_fail(reader->lua, reader->line, name, "the kernel must be called '%s', not '%s'",
                     name, suggestion.best);
    if (suggestion.best)
        sandbox_fail(reader->lua, reader->line, name,
                     "the code has no kernel '%s'; did you mean '%s'?", name, suggestion.best);
    sandbox_fail(reader->lua, reader->line, name, "the code has no __global__ function '%s'", name);
}

static void read_launch(ScriptReader *reader, Command *command)
{
    lua_State *lua = reader->lua;
    command->kernel = find_kernel(reader, table_string(lua, "kernel", reader->arena));
    command->grid = read_dimensions(lua, "grid");
    command->block = read_dimensions(lua, "block");
    command->dynamic_shared_bytes = (int)table_integer(lua, "shared", 0);

    const Function *kernel = &reader->program->functions.items[command->kernel];
    int given = 0, wanted = kernel->parameters.count;
    table_each (lua, "arguments", i)
        given++;
    if (given != wanted)
        sandbox_fail(lua, reader->line, NULL,
                     wanted == 1 ? MESSAGE("'%s' takes %d argument, but is given %d")
                                 : MESSAGE("'%s' takes %d arguments, but is given %d"),
                     kernel->name, wanted, given);
    ScriptArgument *arguments = arena_array(reader->arena, ScriptArgument, wanted);
    table_each (lua, "arguments", i)
        arguments[i] = read_argument(reader, &kernel->parameters.items[i]);
    command->arguments = arguments;
}

static Command read_command(ScriptReader *reader)
{
    lua_State *lua = reader->lua;
    reader->line = (int)table_integer(lua, "line", 0);
    CommandKind kind = (CommandKind)read_kind(reader, command_kinds, COUNT_OF(command_kinds));
    Command command = {
        .kind = kind,
        .span = {sandbox_of(lua)->source, reader->line},
        .stream = (int)table_integer(lua, "stream", kind == COMMAND_SYNCHRONIZE ? NONE : 0),
        .device = read_device(reader),
        .to = read_place_field(lua, "to"),
        .from = read_place_field(lua, "from"),
        .bytes = (uint64_t)table_integer(lua, "bytes", 0),
        .is_async = table_boolean(lua, "async"),
    };
    if (kind == COMMAND_LAUNCH)
        read_launch(reader, &command);
    return command;
}

Script *read_script(lua_State *lua, const Program *program, const Machine *machine, Arena *arena)
{
    Script *script = arena_new(arena, Script);
    ScriptReader reader = {
        .lua = lua, .arena = arena, .program = program, .machine = machine, .script = script};
    script->instant_launches = !table_boolean(lua, "launch_cost");
    table_each (lua, "buffers", i)
        arena_push(arena, &script->buffers, read_buffer(&reader));
    table_each (lua, "commands", i)
        arena_push(arena, &script->commands, read_command(&reader));
    array_each (buffer, &script->buffers)
        buffer->name = buffer->name ? buffer->name : memory_kinds[buffer->kind];
    return script;
}
