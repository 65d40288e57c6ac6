/* A script as the host: one command at a time, through the same calls as a compiled program. */
#include "system/parts.h"
#include "system/streams/managed.h"
#include "system/streams/order.h"
#include "system/streams/queue.h"

static uint64_t buffer_bytes(const Buffer *buffer)
{
    return buffer->count * buffer->element->size;
}

static Address place_buffer(System *system, const Buffer *buffer)
{
    if (buffer->symbol != NONE)
        return system->options.program->symbols.items[buffer->symbol].address;
    Address address =
        runtime_allocate(system->runtime, buffer->kind, buffer->device, buffer_bytes(buffer));
    if (address) {
        Allocation *allocation = memory_find(system->hardware->memory, address);
        allocation->name = buffer->name;
        allocation->element = buffer->element;
    }
    return address;
}

static bool is_gpu(const System *system, int device)
{
    return device >= 0 && device < system->options.machine->gpu_count;
}

static void stop_for_room(System *system, const Buffer *buffer)
{
    unsigned long long bytes = buffer_bytes(buffer);
    if (buffer->name)
        hardware_stop(system->hardware, FAULT_LIMIT, (Span){0},
                      "GPU %d of this machine has no room for the %llu bytes of '%s'",
                      buffer->device, bytes, buffer->name);
    else
        hardware_stop(system->hardware, FAULT_LIMIT, (Span){0},
                      "GPU %d of this machine has no room for the %llu bytes of 'a buffer'",
                      buffer->device, bytes);
}

void script_start(System *system)
{
    const Script *script = system->options.script;
    system->script = heap_allocate(system->heap, sizeof *system->script);
    system->script->current_command = NONE;
    system->script->buffer_addresses =
        heap_allocate(system->heap, (size_t)script->buffers.count * sizeof(Address));
    for (int i = 0; i < script->buffers.count; i++) {
        const Buffer *buffer = &script->buffers.items[i];
        uint64_t bytes = buffer_bytes(buffer);
        Address address = is_gpu(system, buffer->device) ? place_buffer(system, buffer) : 0;
        system->script->buffer_addresses[i] = address;
        if (!address) {
            stop_for_room(system, buffer);
        } else if (buffer->initial) {
            memory_write(system->hardware->memory, buffer->device, address, buffer->initial, bytes);
            /* The host is taken to have written them, so managed pages start out in its memory. */
            managed_populate(system->streams, address, bytes, NODE_HOST);
        } else if (system->options.sanitize && buffer->symbol == NONE) {
            /* A script's buffer is defined to hold zeros, so the sanitizer must see it as
             * written. */
            memory_fill(system->hardware->memory, buffer->device, address, 0, bytes);
        }
    }
}

static Address address_of(const System *system, Place place)
{
    return system->script->buffer_addresses[place.buffer] + place.offset;
}

/* Each GPU has its own stream of each number. */
static Stream *stream_numbered(System *system, int number)
{
    if (number <= 0)
        return &system->streams->devices[system->hardware->host.current_device].default_stream;
    array_each (stream, &system->streams->created)
        if ((*stream)->number == number &&
            (*stream)->device == system->hardware->host.current_device)
            return *stream;
    return stream_new(system->streams, number);
}

static uint64_t texture_of_argument(System *system, Address address, const ScriptArgument *argument)
{
    const DataType *element = system->options.script->buffers.items[argument->place.buffer].element;
    bool is_vector = element->kind == DATA_STRUCT && element->members.count > 0;
    /* memset also clears the padding, which is copied into the heap and compared there. */
    Texture texture;
    memset(&texture, 0, sizeof texture);
    texture.address = address;
    texture.pitch = (uint64_t)argument->texture.width * element->size;
    texture.layout = TEXTURE_ARRAY;
    texture.size[0] = argument->texture.width;
    texture.size[1] = argument->texture.height;
    texture.channel = is_vector ? element->members.items[0].type->value : element->value;
    texture.channels = is_vector ? element->members.count : 1;
    for (int i = 0; i < COUNT_OF(texture.address_modes); i++)
        texture.address_modes[i] = (TextureAddressMode)argument->texture.address_mode;
    texture.is_filtered = argument->texture.is_linear;
    texture.is_normalised = argument->texture.is_normalised;
    bool is_texel = value_bytes(texture.channel) <= 4 && texture.channels <= 4;
    if (!is_texel)
        texture.channel = VALUE_NONE;
    return runtime_create_texture(system->runtime, &texture);
}

static void launch(System *system, const Command *command)
{
    const Function *kernel = &system->options.program->functions.items[command->kernel];
    uint8_t *arguments = allocate((size_t)kernel->parameter_bytes + 1);
    for (int i = 0; i < kernel->parameters.count; i++) {
        const Parameter *parameter = &kernel->parameters.items[i];
        const ScriptArgument *argument = &command->arguments[i];
        uint64_t word = 0;
        if (argument->kind != ARGUMENT_VALUE)
            word = address_of(system, argument->place);
        if (argument->kind == ARGUMENT_TEXTURE)
            word = texture_of_argument(system, word, argument);
        memcpy(arguments + parameter->offset,
               argument->kind == ARGUMENT_VALUE ? argument->value : &word,
               argument->kind == ARGUMENT_VALUE ? parameter->type->size : sizeof word);
    }
    Launch request = {.kernel = kernel,
                      .grid = command->grid,
                      .block = command->block,
                      .dynamic_shared_bytes = command->dynamic_shared_bytes,
                      .arguments = arguments};
    /* A script has no call with which to opt in to more shared memory, so it always has. */
    int shared_limit = system->options.machine->gpu.shared_per_block_opt_in - kernel->shared_bytes;
    runtime_launch(system->runtime, stream_numbered(system, command->stream), &request,
                   shared_limit);
    free(arguments);
}

/* Whether there is nothing left to wait for. */
static bool synchronize(System *system, const Command *command)
{
    StreamOperation *unfinished = NULL;
    if (command->stream != NONE)
        unfinished = stream_unfinished(system->streams, stream_numbered(system, command->stream));
    for (int i = 0;
         command->stream == NONE && !unfinished && i < system->options.machine->gpu_count; i++)
        unfinished = device_unfinished(system->streams, i);
    host_await(system->streams, unfinished);
    return !unfinished;
}

static void copy(System *system, const Command *command)
{
    CopyShape shape = shape_of_row(address_of(system, command->to),
                                   address_of(system, command->from), command->bytes);
    runtime_copy(system->runtime, stream_numbered(system, command->stream), &shape,
                 COPY_KIND_DEFAULT, command->is_async ? COPY_ASYNC : COPY_BLOCKING);
}

/* False if the command has to be tried again after a wait. */
static bool obey(System *system, const Command *command)
{
    switch (command->kind) {
    case COMMAND_COPY: copy(system, command); break;
    case COMMAND_LAUNCH: launch(system, command); break;
    case COMMAND_SYNCHRONIZE: return synchronize(system, command);
    case COMMAND_SET_DEVICE: runtime_set_device(system->runtime, command->device); break;
    case COMMAND_ENABLE_PEER: runtime_enable_peer(system->runtime, command->device); break;
    case COMMAND_PREFETCH:
        runtime_prefetch(system->runtime, stream_numbered(system, command->stream),
                         address_of(system, command->to), command->bytes, command->device);
        break;
    case COMMAND_HOST_TOUCH:
        managed_touch_on_host(system->streams, address_of(system, command->to), command->bytes);
        break;
    case COMMAND_EMPTY_CACHES:
        if (!synchronize(system, &(Command){.stream = NONE}))
            return false;
        gpu_empty_caches(current_gpu(system->hardware)->gpu);
        break;
    }
    return true;
}

/* Nothing in a script reads its buffers, but whoever wrote the script looks at them afterwards.
 * False if that has to be tried again after a wait. */
static bool check_results(System *system)
{
    const Script *script = system->options.script;
    if (!synchronize(system, &(Command){.stream = NONE}))
        return false;
    for (int i = 0; i < script->buffers.count; i++)
        sanitizer_check_result(system->hardware->sanitizer, script->buffers.items[i].device,
                               system_buffer_address(system, i));
    return true;
}

void script_serve(System *system)
{
    static const char *const calls[] = {
        [COMMAND_COPY] = "cudaMemcpy",
        [COMMAND_SET_DEVICE] = "cudaSetDevice",
        [COMMAND_ENABLE_PEER] = "cudaDeviceEnablePeerAccess",
        [COMMAND_PREFETCH] = "cudaMemPrefetchAsync",
        [COMMAND_EMPTY_CACHES] = NULL,
    };
    const Script *script = system->options.script;
    /* The script is served again only when its last command's wait is over. */
    host_end_call(system);
    if (system->script->next_command == script->commands.count) {
        system->script->current_command = NONE;
        bool is_checked = system->options.sanitize && system->options.program->is_instrumented;
        system->hardware->host.main.is_running = is_checked && !check_results(system);
        return;
    }
    assert(system->script->next_command < script->commands.count);
    const Command *command = &script->commands.items[system->script->next_command];
    system->script->current_command = system->script->next_command;
    system->runtime->call_name = calls[command->kind];
    span_assign(&system->hardware->host.call_span, command->span);
    system->script->next_command += obey(system, command);
}
