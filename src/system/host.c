/* The host's threads: the program's main, and a second one for stream callbacks.
 *
 * A thread runs a short stretch of code at once and then sleeps for the time that this took. It
 * stops at each call to the CUDA runtime, which is served only when the rest of the computer has
 * caught up with the thread's clock. */
#include "system/runtime/runtime.h"

#include <math.h>
#include <stdio.h>

enum {
    /* Host instructions in one stretch: a few simulated microseconds. */
    STRETCH = 20000,
    /* A call that fails in a loop is worth showing only so many times. */
    MAX_FAILURES = 1000,
    /* What a shell reports after abort(). */
    EXIT_ABORTED = 134,
};

static Address place_bytes(System *system, const void *bytes, size_t size)
{
    Address address = runtime_allocate(system, MEMORY_HOST, 0, size);
    memory_write(system->state->memory, 0, address, bytes, size);
    return address;
}

static HostLane *lane_new(System *system)
{
    HostLane *lane = host_lane_new(system->heap, system->options.program, system->state->memory);
    host_lane_set_sanitizer(lane, system->state->sanitizer);
    return lane;
}

void host_start(System *system)
{
    const SystemOptions *options = &system->options;
    if (options->program->entry == NONE) {
        system_stop(system, FAULT_LIMIT, (Span){0}, "the program has no main function");
        return;
    }
    size_t size = ((size_t)options->argument_count + 1) * sizeof(Address);
    Address *words = allocate(size);
    for (int i = 0; i < options->argument_count; i++)
        words[i] = place_bytes(system, options->arguments[i], strlen(options->arguments[i]) + 1);
    Argument arguments[] = {
        {{OPERAND_IMMEDIATE, 0, (uint64_t)options->argument_count}, VALUE_S32},
        {{OPERAND_IMMEDIATE, 0, place_bytes(system, words, size)}, VALUE_U64},
    };
    free(words);
    HostLane *lane = system->state->host.lane = lane_new(system);
    host_lane_start(lane, options->program->entry, arguments, COUNT_OF(arguments));
}

void callback_start(System *system, Operation *operation)
{
    HostThread *thread = &system->state->callback_thread;
    if (!thread->lane)
        thread->lane = lane_new(system);
    host_lane_start(thread->lane, operation->callback.function, operation->callback.arguments,
                    operation->callback.argument_count);
    thread->is_running = true;
    thread->clock = (double)this_cycle(system);
    operation->phase = PHASE_MOVING;
    operation->due = NEVER;
}

void host_spend(System *system, double microseconds)
{
    system->state->running_thread->clock += microseconds * system->machine->gpu.clock_mhz;
}

void host_await(System *system, Operation *operation)
{
    host_learn(system, operation);
    system->state->host.awaits = operation;
    system->state->host.has_waited = true;
}

bool host_retry_after(System *system, Operation *operation)
{
    host_await(system, operation);
    return system->state->host.is_retrying = operation;
}

void host_wake(System *system, const Operation *ended)
{
    HostThread *host = &system->state->host;
    const Script *script = system->options.script;
    if (host->awaits != ended)
        return;
    Cycle news = this_cycle(system);
    if (!script || !script->instant_launches || ended->kind == OPERATION_TRANSFER)
        news += machine_cycles(system->machine, system->machine->pcie.latency_us);
    host->clock = fmax(host->clock, (double)news);
    host->awaits = NULL;
}

void host_end_call(System *system)
{
    State *state = system->state;
    if (state->calling)
        state->calling->returned = (Cycle)state->host.clock;
    if (state->host.has_waited)
        output_release_held(system);
    state->calling = NULL;
    state->host.has_waited = false;
}

CudaError refuse(System *system, CudaError error, const char *format, ...)
{
    State *state = system->state;
    state->last_error = error;
    if (state->failures.count == MAX_FAILURES)
        return error;
    Text problem = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&problem, format, arguments);
    va_end(arguments);

    Activity *failure = heap_allocate(system->heap, sizeof *failure);
    activity_begin(system, failure, ACTIVITY_FAILURE, state->current_device);
    span_assign(&failure->span, state->call_span);
    failure->called = failure->returned = this_cycle(system);
    failure->start = failure->moving = failure->end = this_cycle(system);
    failure->call = state->call_name;
    failure->error = cuda_error_name((int)error);
    failure->problem = heap_string(system->heap, text_string(&problem));
    heap_push(system->heap, &state->failures, failure);
    text_free(&problem);
    return error;
}

static CudaError make_call(System *system, HostThread *thread)
{
    State *state = system->state;
    const TrapRequest *request = host_lane_trap(thread->lane);
    const RuntimeCall *call = system->bindings[request->instruction->target].runtime_call;
    state->call_name = call->name;
    span_assign(&state->call_span, request->span);
    if (thread != &state->host && !call->needs_no_device)
        return refuse(system, CUDA_NOT_PERMITTED, "a stream's callback may not call CUDA");
    CudaError sticky = current_device(system)->sticky_error;
    if (sticky && !call->needs_no_device)
        return state->last_error = sticky;
    return call->run(system, request->arguments);
}

static void serve_call(System *system, HostThread *thread)
{
    State *state = system->state;
    if (!thread->has_result) {
        double began = thread->clock;
        thread->is_retrying = false;
        thread->result = make_call(system, thread);
        if (thread->is_retrying || host_lane_fault(thread->lane)->kind != FAULT_NONE) {
            thread->has_call = thread->is_retrying;
            return;
        }
        if (thread->clock == began)
            host_spend(system, system->machine->host.call_us);
        thread->has_result = thread->awaits;
        if (thread->has_result)
            return;
    } else if (current_device(system)->sticky_error) {
        thread->result = state->last_error = current_device(system)->sticky_error;
    }
    if (thread == &state->host)
        host_end_call(system);
    host_lane_trap(thread->lane)->result = thread->result;
    host_lane_finish_trap(thread->lane);
    thread->has_call = thread->has_result = false;
}

static void stop_thread(System *system, HostThread *thread)
{
    State *state = system->state;
    const Fault *fault = host_lane_fault(thread->lane);
    thread->is_running = false;
    if (fault->kind != FAULT_NONE) {
        system_record_fault(system, fault);
        state->is_stopping = true;
        state->exit_status = fault->kind == FAULT_ASSERTION ? EXIT_ABORTED : 1;
    } else if (thread == &state->callback_thread) {
        operation_finish(system, state->callback, this_cycle(system));
    }
}

/* False once the thread has to stop for now. */
static bool serve_trap(System *system, HostThread *thread)
{
    TrapRequest *request = host_lane_trap(thread->lane);
    if (system->bindings[request->instruction->target].runtime_call) {
        thread->has_call = true;
        return false;
    }
    if (service_run(system, system->state->current_device, request))
        host_lane_finish_trap(thread->lane);
    return thread->is_running && !system->state->is_stopping;
}

static void run_stretch(System *system, HostThread *thread)
{
    /* A service takes the place of many instructions, such as those of rand(). */
    enum { SERVICE_INSTRUCTIONS = 16 };
    State *state = system->state;
    const Machine *machine = system->machine;
    double cycles_each = machine->gpu.clock_mhz / machine->host.instructions_per_us;
    double began = thread->clock;
    for (int64_t left = STRETCH; left > 0; left -= SERVICE_INSTRUCTIONS) {
        int64_t before = host_lane_instructions(thread->lane);
        HostStop stop = host_lane_run(thread->lane, left);
        int64_t count = host_lane_instructions(thread->lane) - before;
        state->host_instructions += count;
        thread->clock += (double)count * cycles_each;
        left -= count;
        /* A callback ends when its last instruction does, which may be some cycles from now. */
        bool has_returned = stop == HOST_RETURNED && thread->clock == began;
        if (has_returned || stop == HOST_FAULTED)
            stop_thread(system, thread);
        if (stop != HOST_TRAPPED || !serve_trap(system, thread))
            return;
    }
}

void host_serve(System *system, HostThread *thread)
{
    int64_t limit = system->options.max_instructions;
    system->state->running_thread = thread;
    if (thread->has_call) {
        serve_call(system, thread);
        return;
    }
    if (limit && system->state->host_instructions > limit)
        host_lane_raise_endless(thread->lane);
    check_host_stretch(system, thread);
    run_stretch(system, thread);
}
