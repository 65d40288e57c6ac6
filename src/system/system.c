/* The clock of the whole computer. It jumps from one cycle in which something is due to the next,
 * and lets the GPUs run freely in between. Work is cut into pieces at places that depend on the
 * state alone, so the state at a cycle does not depend on where a caller chose to stop. */
#include "system/runtime/runtime.h"

#include "platform/allowance.h"

#include <stdio.h>

/* What each kind of work costs us, against one timed instruction. */
enum { FAST_PER_UNIT = 8, HOST_PER_UNIT = 32, BYTES_PER_UNIT = 1024 };

/* More would take minutes to fill, and a runaway program would hold up the whole computer. */
#define MAX_MEMORY_BYTES (UINT64_C(6) << 30)

size_t system_usable_memory(void)
{
    /* The rest is for the heap's waste, the compiled program, the reports and other processes. */
    return memory_allowance() / 8 * 5;
}

static bool serve_trap(void *context, TrapRequest *request)
{
    Device *device = context;
    return service_run(device->system, device->executor->device, request);
}

static void device_start(System *system, int index)
{
    State *state = system->state;
    Device *device = &state->devices[index];
    device->system = system;
    device->default_stream.device = index;
    device->executor = executor_new(system->heap, system->options.program, &system->machine->gpu,
                                    state->memory, index);
    device->executor->trap = serve_trap;
    device->executor->trap_context = device;
    device->executor->sanitizer = state->sanitizer;
    device->gpu = gpu_new(device->executor);
    gpu_set_limits(device->gpu, system->options.max_launch_cycles,
                   system->options.max_instructions);
}

System *system_new(const SystemOptions *options)
{
    System *system = allocate(sizeof *system);
    system->options = *options;
    system->machine = options->machine;
    system->heap = heap_new();
    size_t limit = options->max_memory_bytes ? options->max_memory_bytes : system_usable_memory();
    heap_set_limit(system->heap, MINIMUM(limit, MAX_MEMORY_BYTES));
    bindings_resolve(system);

    State *state = system->state = heap_allocate(system->heap, sizeof *state);
    state->now = NONE;
    state->memory =
        memory_new(system->heap, options->program, system->machine->gpu_count, options->sanitize);
    if (options->sanitize)
        state->sanitizer = sanitizer_new(system->heap, options->program, state->memory);
    state->runtime = runtime_new(system->heap);
    state->libc = libc_new(system->heap);
    for (int i = 0; i < system->machine->gpu_count; i++)
        device_start(system, i);
    state->host.is_running = true;
    state->running_thread = &state->host;
    if (options->script)
        script_start(system);
    else
        host_start(system);
    return system;
}

void system_free(System *system)
{
    if (!system)
        return;
    array_each (answer, &system->journal)
        text_free(answer);
    array_free(&system->journal);
    text_free(&system->output);
    if (system->open_files)
        open_files_free(system->open_files);
    free(system->bindings);
    heap_free(system->heap);
    free(system);
}

void system_record_fault(System *system, const Fault *fault)
{
    Fault *first = &system->state->fault;
    if (first->kind != FAULT_NONE)
        return;
    first->kind = fault->kind;
    span_assign(&first->span, fault->span);
    first->block = fault->block;
    first->thread = fault->thread;
    first->sm = fault->sm;
    first->cycle = system->state->is_mid_cycle ? this_cycle(system) : system_now(system);
    snprintf(first->message, sizeof first->message, "%s", fault->message);
}

void system_stop(System *system, FaultKind kind, Span span, const char *format, ...)
{
    Fault fault = {.kind = kind, .span = span, .sm = NONE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault.message, sizeof fault.message, format, arguments);
    va_end(arguments);
    system_record_fault(system, &fault);
    system->state->is_stopping = true;
    system->state->exit_status = 1;
}

void system_check_memory(System *system, Span span)
{
    const Memory *memory = system->state->memory;
    if (memory_is_full(memory) || !heap_has_room(system->heap, 0))
        system_stop(system, FAULT_LIMIT, span,
                    "the program's memory has reached " MEMORY_LIMIT_WORDS,
                    memory_limit_mib(memory));
}

/* CUDA_SUCCESS for a fault that a real GPU would never report: it would hang. */
static CudaError error_of_fault(FaultKind kind)
{
    switch (kind) {
    case FAULT_MISALIGNED: return CUDA_MISALIGNED;
    case FAULT_ASSERTION: return CUDA_ASSERT;
    case FAULT_TRAP: return CUDA_LAUNCH_FAILURE;
    case FAULT_DEADLOCK:
    case FAULT_ENDLESS:
    case FAULT_LIMIT: return CUDA_SUCCESS;
    default: return CUDA_ILLEGAL_ADDRESS;
    }
}

void device_fail(System *system, int device)
{
    State *state = system->state;
    const Fault *fault = &state->devices[device].executor->fault;
    CudaError error = error_of_fault(fault->kind);
    system_record_fault(system, fault);
    state->devices[device].sticky_error = error ? error : CUDA_TIMEOUT;
    if (!error || system->options.script) {
        state->is_stopping = true;
        state->exit_status = 1;
        return;
    }
    array_each (operation, &state->front)
        if ((*operation)->activity.device == device && (*operation)->kind == OPERATION_LAUNCH)
            (*operation)->due = this_cycle(system);
}

int64_t system_instructions(const System *system)
{
    int64_t count = system->state->host_instructions;
    for (int i = 0; i < system->machine->gpu_count; i++)
        count += system->state->devices[i].executor->instructions;
    return count;
}

int64_t system_work(const System *system)
{
    const State *state = system->state;
    int64_t timed =
        system_instructions(system) - state->host_instructions - state->fast_instructions;
    return timed + state->fast_instructions / FAST_PER_UNIT +
           state->host_instructions / HOST_PER_UNIT + state->bytes_moved / BYTES_PER_UNIT +
           state->pieces;
}

static Cycle thread_due(const HostThread *thread)
{
    return thread->is_running && !thread->awaits ? (Cycle)thread->clock : NEVER;
}

static Cycle next_due(const System *system, const Operation *earliest)
{
    const State *state = system->state;
    Cycle due = MINIMUM(thread_due(&state->host), thread_due(&state->callback_thread));
    return earliest ? MINIMUM(due, earliest->due) : due;
}

bool system_is_lively(const System *system)
{
    array_each (item, &system->state->front) {
        bool is_kernel = (*item)->kind == OPERATION_LAUNCH && (*item)->phase == PHASE_MOVING;
        if (!is_kernel && (*item)->due != NEVER)
            return true;
    }
    return next_due(system, NULL) != NEVER;
}

static void serve_piece(System *system, Operation *earliest)
{
    State *state = system->state;
    state->is_mid_cycle = true;
    state->pieces++;
    if (earliest && earliest->due <= this_cycle(system))
        operation_serve(system, earliest);
    else if (thread_due(&state->callback_thread) <= this_cycle(system))
        host_serve(system, &state->callback_thread);
    else if (system->options.script)
        script_serve(system);
    else
        host_serve(system, &state->host);
    system_check_memory(system, state->call_span);
}

static bool is_finished(const State *state)
{
    return state->is_stopping || (!state->host.is_running && state->front.count == 0);
}

static Cycle device_next_cycle(const Device *device)
{
    return device->sticky_error ? NEVER : gpu_next_cycle(device->gpu);
}

/* Runs the GPUs towards `last`. Several busy ones go in step, since they may share memory. */
static void run_gpus(System *system, Cycle last, int64_t effort, Trace *trace)
{
    State *state = system->state;
    Cycle next = NEVER;
    int busy = 0;
    int first = 0;
    for (int i = 0; i < system->machine->gpu_count; i++) {
        Cycle cycle = device_next_cycle(&state->devices[i]);
        if (cycle != NEVER && busy++ == 0)
            first = i;
        next = MINIMUM(next, cycle);
    }
    bool is_lively = system_is_lively(system);
    if (busy > 1)
        last = CLAMP(next, this_cycle(system), last);
    for (int i = 0; i < system->machine->gpu_count; i++) {
        int index = (first + i) % system->machine->gpu_count;
        Device *device = &state->devices[index];
        device->executor->may_be_woken = is_lively;
        if (!device->sticky_error)
            last = gpu_advance(device->gpu, last, busy == 1 && i == 0 ? &effort : NULL,
                               trace && trace->device == index ? trace : NULL);
    }
    state->now = last;
    state->is_mid_cycle = false;
    launches_collect(system);
}

bool system_advance(System *system, Cycle last, int64_t effort, Trace *trace)
{
    /* Keeps the sums below from overflowing. */
    const int64_t most_effort = INT64_C(1) << 50;
    State *state = system->state;
    int64_t enough = system_work(system) + CLAMP(effort, 1, most_effort);
    while (!state->has_ended && state->now < last) {
        int64_t left = enough-- - system_work(system);
        if (left <= 0)
            return false;
        Operation *earliest = queue_earliest(system);
        Cycle due = next_due(system, earliest);
        if (due <= this_cycle(system) && !state->is_stopping) {
            serve_piece(system, earliest);
            continue;
        }
        Cycle until = is_finished(state) ? this_cycle(system) : MINIMUM(last, due - 1);
        run_gpus(system, until, left, trace);
        state->has_ended = is_finished(state);
        if (state->has_ended && (state->is_stopping || system->options.script))
            output_release_held(system);
    }
    return true;
}

Cycle system_now(const System *system)
{
    return MAXIMUM(system->state->now, 0);
}

int system_exit_status(const System *system)
{
    return system->state->exit_status;
}

const Fault *system_fault(const System *system)
{
    return system->state->fault.kind != FAULT_NONE ? &system->state->fault : NULL;
}

const char *system_output(const System *system, size_t *length)
{
    *length = MINIMUM(system->state->output_length, system->output.length);
    return text_string(&system->output);
}

size_t system_held_output(const System *system)
{
    return (size_t)system->state->held_output.count;
}

const Sanitizer *system_sanitizer(const System *system)
{
    return system->state->sanitizer;
}

const SystemOptions *system_options(const System *system)
{
    return &system->options;
}

Heap *system_heap(const System *system)
{
    return system->heap;
}

const Memory *system_memory(const System *system)
{
    return system->state->memory;
}

const Gpu *system_gpu(const System *system, int device)
{
    return system->state->devices[device].gpu;
}

const Executor *system_executor(const System *system, int device)
{
    return system->state->devices[device].executor;
}

Address system_buffer_address(const System *system, int buffer)
{
    return system->state->buffer_addresses[buffer];
}

int system_activity_count(const System *system)
{
    return system->state->activities.count;
}

const Activity *system_activity(const System *system, int index)
{
    return system->state->activities.items[index];
}

const Run *system_run(const System *system, int launch)
{
    const State *state = system->state;
    return launch >= 0 && launch < state->runs.count ? state->runs.items[launch] : NULL;
}

const Activity *system_failure(const System *system)
{
    return system->state->failures.count ? system->state->failures.items[0] : NULL;
}
