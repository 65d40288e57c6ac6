/* What the C library's services stand on: the caller's memory, the clock, and the outside world.
 *
 * Output and the journal only ever grow, outside the heap. The state holds how much of each has
 * been reached, so a replay writes nothing twice and reads what the first run read. */
#include "system/runtime/runtime.h"

#include <stdio.h>

enum {
    /* Like cudaLimitPrintfFifoSize, though a full buffer here is written out, not overwritten. */
    MAX_HELD_OUTPUT_BYTES = 8 << 20,
    /* The journal lies outside the heap, and may take this part of the heap's limit again. */
    JOURNAL_SHARE = 4,
};

void bindings_resolve(System *system)
{
    const Program *program = system->options.program;
    system->bindings = allocate(((size_t)program->services.count + 1) * sizeof(Binding));
    for (int i = 0; i < program->services.count; i++) {
        const char *name = program->services.items[i];
        system->bindings[i].runtime_call = runtime_call_named(name);
        for (const Service *service = libc_services; service->name; service++)
            if (string_equal(service->name, name))
                system->bindings[i].service = service;
    }
}

bool service_run(System *system, int device, TrapRequest *request)
{
    int target = request->instruction->target;
    const Binding *binding = &system->bindings[target];
    const char *name = system->options.program->services.items[target];
    ServiceCall call = {system, request, device};
    if (binding->service)
        binding->service->run(&call);
    else if (binding->runtime_call)
        service_fault(&call, FAULT_LIMIT, "calling %s from a kernel is not supported", name);
    else
        service_fault(&call, FAULT_LIMIT, "there is no service named '%s'", name);
    system_check_memory(system, request->span);
    return request->fault->kind == FAULT_NONE;
}

struct Libc *service_libc(ServiceCall *call)
{
    return call->system->state->libc;
}

Memory *service_memory(ServiceCall *call)
{
    return call->system->state->memory;
}

bool service_read(ServiceCall *call, Address from, void *bytes, uint64_t size)
{
    const State *state = call->system->state;
    const TrapRequest *request = call->request;
    if (!request->warp)
        return host_lane_read(state->running_thread->lane, from, bytes, size);
    return warp_load(state->devices[call->device].executor, request->warp, request->lane, from,
                     bytes, size);
}

bool service_write(ServiceCall *call, Address to, const void *bytes, uint64_t size)
{
    const State *state = call->system->state;
    const TrapRequest *request = call->request;
    if (!request->warp)
        return host_lane_write(state->running_thread->lane, to, bytes, size);
    return warp_store(state->devices[call->device].executor, request->warp, request->lane, to,
                      bytes, size);
}

bool service_read_string(ServiceCall *call, Address from, Text *out)
{
    for (char byte = 0; service_read(call, from++, &byte, 1); text_append_bytes(out, &byte, 1))
        if (byte == '\0')
            return true;
    return false;
}

void service_fault(ServiceCall *call, FaultKind kind, const char *format, ...)
{
    const TrapRequest *request = call->request;
    Fault *fault = request->fault;
    if (fault->kind != FAULT_NONE)
        return;
    fault->kind = kind;
    fault->sm = NONE;
    span_assign(&fault->span, request->span);
    if (request->warp) {
        const Block *block = request->warp->block;
        int thread = request->warp->index * call->system->machine->gpu.warp_size + request->lane;
        fault->block = dim3_position(block->launch->grid, block->index);
        fault->thread = dim3_position(block->launch->block, (uint64_t)thread);
        fault->sm = block->sm;
        fault->cycle = call->system->state->devices[call->device].executor->now;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
}

void service_exit(ServiceCall *call, int status)
{
    State *state = call->system->state;
    state->exit_status = status & 0xff;
    state->host.is_running = false;
    /* What is still queued runs to its end, so that it can be seen on the timeline. */
    state->is_stopping |= state->running_thread != &state->host;
}

static size_t output_limit(const System *system)
{
    int mib = system->options.max_output_mib;
    return (size_t)(mib ? mib : MAX_KEPT_OUTPUT_MIB) << 20;
}

static void write_output(System *system, OutputStream stream, const char *bytes, size_t length)
{
    const SystemOptions *options = &system->options;
    State *state = system->state;
    bool is_kept = !options->write || options->max_output_mib;
    if (is_kept && state->output_length + length > output_limit(system)) {
        system_stop(system, FAULT_LIMIT, (Span){0}, "the program has printed more than %zu MiB",
                    output_limit(system) >> 20);
        return;
    }
    state->output_length += length;
    if (state->output_length <= system->output_written)
        return;
    system->output_written = state->output_length;
    if (system->before_output)
        system->before_output();
    system->before_output = NULL;
    if (options->write)
        options->write(options->write_context, stream, bytes, length);
    else
        text_append_bytes(&system->output, bytes, length);
}

void system_before_output(System *system, void (*prepare)(void))
{
    system->before_output = prepare;
}

void output_release_held(System *system)
{
    State *state = system->state;
    if (state->held_output.count > 0)
        write_output(system, OUTPUT_STANDARD, state->held_output.items,
                     (size_t)state->held_output.count);
    state->held_output.count = 0;
}

void service_output(ServiceCall *call, OutputStream stream, const char *bytes, size_t length)
{
    System *system = call->system;
    if (!call->request->warp || stream == OUTPUT_ERROR) {
        write_output(system, stream, bytes, length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        if ((size_t)system->state->held_output.count ==
            MINIMUM(MAX_HELD_OUTPUT_BYTES, output_limit(system)))
            output_release_held(system);
        heap_push(system->heap, &system->state->held_output, bytes[i]);
    }
}

double service_microseconds(ServiceCall *call)
{
    return call->system->state->running_thread->clock / call->system->machine->gpu.clock_mhz;
}

void service_spend(ServiceCall *call, double microseconds)
{
    if (!call->request->warp)
        host_spend(call->system, microseconds);
}

const Text *service_journal(ServiceCall *call, void (*touch)(void *context, Text *answer),
                            void *context)
{
    System *system = call->system;
    State *state = system->state;
    if (!system->may_rewind && system->journal.count > 0) {
        text_free(&system->journal.items[0]);
        state->journal_bytes = state->journal_length = system->journal.count = 0;
    }
    if (state->journal_length == system->journal.count) {
        array_push(&system->journal, (Text){0});
        touch(context, array_last(&system->journal));
    }
    const Text *answer = &system->journal.items[state->journal_length++];
    state->journal_bytes += sizeof *answer + answer->length;
    if (system->may_rewind && state->journal_bytes > heap_limit(system->heap) / JOURNAL_SHARE)
        service_fault(call, FAULT_LIMIT,
                      "the program has read more than %zu MiB, the most that can be kept for "
                      "going back; `warpstep run` has no such limit",
                      heap_limit(system->heap) / JOURNAL_SHARE >> 20);
    return answer;
}

struct OpenFiles **service_open_files(ServiceCall *call)
{
    return &call->system->open_files;
}
