/* A script as the host: one command at a time, through the same calls as a compiled program. */
#include "system/runtime/runtime.h"

#include <inttypes.h>

static uint64_t buffer_bytes(const Buffer *buffer)
{
    return buffer->count * buffer->element->size;
}

static Address place_buffer(System *system, const Buffer *buffer)
{
    if (buffer->symbol != NONE)
        return system->options.program->symbols.items[buffer->symbol].address;
    Address address = runtime_allocate(system, buffer->kind, buffer->device, buffer_bytes(buffer));
    if (address) {
        Allocation *allocation = memory_find(system->state->memory, address);
        allocation->name = buffer->name;
        allocation->element = buffer->element;
    }
    return address;
}

static bool is_gpu(const System *system, int device)
{
    return device >= 0 && device < system->machine->gpu_count;
}

void script_start(System *system)
{
    State *state = system->state;
    const Script *script = system->options.script;
    state->buffer_addresses =
        heap_allocate(system->heap, (size_t)script->buffers.count * sizeof(Address));
    for (int i = 0; i < script->buffers.count; i++) {
        const Buffer *buffer = &script->buffers.items[i];
        uint64_t bytes = buffer_bytes(buffer);
        Address address = is_gpu(system, buffer->device) ? place_buffer(system, buffer) : 0;
        state->buffer_addresses[i] = address;
        if (!address) {
            system_stop(system, FAULT_LIMIT, (Span){0},
                        "GPU %d of this machine has no room for the %" PRIu64 " bytes of '%s'",
                        buffer->device, bytes, buffer->name ? buffer->name : "a buffer");
        } else if (buffer->initial) {
            memory_write(state->memory, buffer->device, address, buffer->initial, bytes);
            managed_populate(system, address, bytes, NODE_HOST);
        } else if (system->options.sanitize && buffer->symbol == NONE) {
            memory_fill(state->memory, buffer->device, address, 0, bytes);
        }
    }
}

static Address address_of(const System *system, Place place)
{
    return system->state->buffer_addresses[place.buffer] + place.offset;
}

/* Each GPU has its own stream of each number. */
static Stream *stream_numbered(System *system, int number)
{
    if (number <= 0)
        return &current_device(system)->default_stream;
    array_each (stream, &system->state->streams)
        if ((*stream)->number == number && (*stream)->device == system->state->current_device)
            return *stream;
    return stream_new(system, number);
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
    int shared_limit = system->machine->gpu.shared_per_block_opt_in - kernel->shared_bytes;
    launch_add(system, stream_numbered(system, command->stream), &request, shared_limit);
    free(arguments);
}

/* Whether there is nothing left to wait for. */
static bool synchronize(System *system, const Command *command)
{
    Operation *unfinished = NULL;
    if (command->stream != NONE)
        unfinished = stream_unfinished(system, stream_numbered(system, command->stream));
    for (int i = 0; command->stream == NONE && !unfinished && i < system->machine->gpu_count; i++)
        unfinished = device_unfinished(system, i);
    host_await(system, unfinished);
    return !unfinished;
}

static void copy(System *system, const Command *command)
{
    Shape shape = shape_of_row(address_of(system, command->to), address_of(system, command->from),
                               command->bytes);
    runtime_copy(system, stream_numbered(system, command->stream), &shape, COPY_KIND_DEFAULT,
                 command->is_async ? COPY_ASYNC : COPY_BLOCKING);
}

/* False if the command has to be tried again after a wait. */
static bool obey(System *system, const Command *command)
{
    switch (command->kind) {
    case COMMAND_COPY: copy(system, command); break;
    case COMMAND_LAUNCH: launch(system, command); break;
    case COMMAND_SYNCHRONIZE: return synchronize(system, command);
    case COMMAND_SET_DEVICE: runtime_set_device(system, command->device); break;
    case COMMAND_ENABLE_PEER: peer_enable(system, command->device); break;
    case COMMAND_PREFETCH:
        runtime_prefetch(system, stream_numbered(system, command->stream),
                         address_of(system, command->to), command->bytes, command->device);
        break;
    case COMMAND_HOST_TOUCH:
        managed_touch_on_host(system, address_of(system, command->to), command->bytes);
        break;
    case COMMAND_EMPTY_CACHES:
        if (!synchronize(system, &(Command){.stream = NONE}))
            return false;
        gpu_empty_caches(current_device(system)->gpu);
        break;
    }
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
    State *state = system->state;
    const Script *script = system->options.script;
    host_end_call(system);
    if (state->next_command == script->commands.count) {
        state->host.is_running = false;
        return;
    }
    const Command *command = &script->commands.items[state->next_command];
    state->call_name = calls[command->kind];
    span_assign(&state->call_span, command->span);
    state->next_command += obey(system, command);
}
