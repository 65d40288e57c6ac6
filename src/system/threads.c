/* Runs the host's threads: the program's main, and a second one for stream callbacks.
 *
 * A thread runs a short stretch of code at once and then sleeps for the time that this took, which
 * simulators call temporal decoupling. It stops at each call to the CUDA runtime, which is served
 * only when the rest of the computer has caught up with the thread's clock. */
#include "system/parts.h"
#include "system/streams/queue.h"
#include "system/streams/races.h"

enum {
    /* Host instructions in one stretch: a few simulated microseconds. */
    STRETCH = 20000,
    /* What a shell reports after abort(). */
    EXIT_ABORTED = 134,
};

static Address place_bytes(System *system, const void *bytes, size_t size)
{
    Address address = runtime_allocate(system->runtime, MEMORY_HOST, 0, size);
    memory_write(system->hardware->memory, 0, address, bytes, size);
    return address;
}

static HostLane *lane_new(System *system)
{
    HostLane *lane = host_lane_new(system->heap, system->options.program, system->hardware->memory);
    if (system->hardware->sanitizer)
        sanitizer_watch_host(system->hardware->sanitizer, lane);
    return lane;
}

void host_start(System *system)
{
    const SystemOptions *options = &system->options;
    if (options->program->entry == NONE) {
        hardware_stop(system->hardware, FAULT_LIMIT, (Span){0}, "the program has no main function");
        return;
    }
    /* argv ends with a null pointer (C11 5.1.2.2.1). */
    size_t size = ((size_t)options->argument_count + 1) * sizeof(Address);
    Address *words = allocate(size);
    for (int i = 0; i < options->argument_count; i++)
        words[i] = place_bytes(system, options->arguments[i], strlen(options->arguments[i]) + 1);
    Argument arguments[] = {
        {{OPERAND_IMMEDIATE, 0, (uint64_t)options->argument_count}, VALUE_S32},
        {{OPERAND_IMMEDIATE, 0, place_bytes(system, words, size)}, VALUE_U64},
    };
    free(words);
    HostLane *lane = system->hardware->host.main.lane = lane_new(system);
    host_lane_start(lane, options->program->entry, arguments, COUNT_OF(arguments));
}

void callback_start(System *system, const StreamOperation *operation)
{
    HostThread *thread = &system->hardware->host.callback;
    assert(!thread->is_running && operation == system->streams->callback);
    if (!thread->lane)
        thread->lane = lane_new(system);
    host_lane_start(thread->lane, operation->callback.function, operation->callback.arguments,
                    operation->callback.argument_count);
    thread->is_running = true;
    thread->clock = (double)this_cycle(system->hardware);
}

void host_end_call(System *system)
{
    if (system->streams->host.calling)
        system->streams->host.calling->returned = (Cycle)system->hardware->host.main.clock;
    /* As in CUDA, what kernels print comes out only at a call that synchronises. */
    if (system->streams->host.has_waited)
        output_release_held(system->libc);
    system->streams->host.calling = NULL;
    system->streams->host.has_waited = false;
}

/* Whether the call is over. If not, the thread is served again when its wait ends, or it has
 * faulted. Only the main thread ever waits. */
static bool make_call(System *system, HostThread *thread)
{
    HostOrder *order = &system->streams->host;
    bool is_main = thread == &system->hardware->host.main;
    const TrapRequest *request = host_lane_trap(thread->lane);
    const RuntimeCall *call = system->bindings[request->instruction->target].runtime_call;
    double began = thread->clock;
    if (is_main)
        order->is_retrying = false;
    thread->result = runtime_serve(system->runtime, call, request);
    if (is_main && order->is_retrying)
        return false;
    if (host_lane_fault(thread->lane)->kind != FAULT_NONE) {
        thread->has_call = false;
        return false;
    }
    /* A call that queues work has charged its own cost. */
    if (thread->clock == began)
        host_spend(system->hardware, system->options.machine->host.call_us);
    thread->has_result = is_main && order->awaits;
    return !thread->has_result;
}

static void serve_call(System *system, HostThread *thread)
{
    if (thread->has_result) {
        /* A kernel that faulted during the wait is reported by the call that waited. */
        CudaError sticky = current_gpu(system->hardware)->sticky_error;
        if (sticky)
            thread->result = system->runtime->last_error = sticky;
    } else if (!make_call(system, thread)) {
        return;
    }
    if (thread == &system->hardware->host.main)
        host_end_call(system);
    host_lane_trap(thread->lane)->result = thread->result;
    host_lane_finish_trap(thread->lane);
    thread->has_call = thread->has_result = false;
}

static void stop_thread(System *system, HostThread *thread)
{
    Hardware *hardware = system->hardware;
    const Fault *fault = host_lane_fault(thread->lane);
    thread->is_running = false;
    if (fault->kind != FAULT_NONE) {
        hardware_record_fault(hardware, fault);
        hardware->is_stopping = true;
        hardware->exit_status = fault->kind == FAULT_ASSERTION ? EXIT_ABORTED : 1;
    } else if (thread == &hardware->host.callback) {
        operation_finish(system->streams, system->streams->callback, this_cycle(hardware));
    }
}

/* False once the thread has to stop for now. */
static bool serve_trap(System *system, HostThread *thread)
{
    TrapRequest *request = host_lane_trap(thread->lane);
    /* The C library answers at once. The runtime must see the GPUs as they are at the thread's
     * clock, so its call is left until the computer gets there. */
    if (system->bindings[request->instruction->target].runtime_call) {
        thread->has_call = true;
        return false;
    }
    if (service_run(system, system->hardware->host.current_device, request))
        host_lane_finish_trap(thread->lane);
    return thread->is_running && !system->hardware->is_stopping;
}

static void run_stretch(System *system, HostThread *thread)
{
    /* A service takes the place of many instructions, such as those of rand(). */
    enum { SERVICE_INSTRUCTIONS = 16 };
    const Machine *machine = system->options.machine;
    double cycles_each = machine->gpu.clock_mhz / machine->host.instructions_per_us;
    double began = thread->clock;
    for (int64_t left = STRETCH; left > 0; left -= SERVICE_INSTRUCTIONS) {
        int64_t before = host_lane_instructions(thread->lane);
        HostStop stop = host_lane_run(thread->lane, left);
        int64_t count = host_lane_instructions(thread->lane) - before;
        system->hardware->work.host_instructions += count;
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
    assert(thread->is_running && thread->lane);
    int64_t limit = system->options.max_instructions;
    system->hardware->host.running = thread;
    if (thread->has_call) {
        serve_call(system, thread);
        return;
    }
    if (limit && system->hardware->work.host_instructions > limit)
        host_lane_raise_endless(thread->lane);
    races_begin_stretch(system->streams, thread);
    run_stretch(system, thread);
    races_end_stretch(system->streams);
}
