/* A launch's way through its stream. The timed driver runs its blocks, or only the first of them,
 * or none. The fast driver runs the rest, and their time is estimated. */
#include "system/streams/launch.h"

#include "system/streams/estimate.h"
#include "system/streams/order.h"
#include "system/streams/queue.h"
#include "system/streams/races.h"
#include "system/streams/schedule.h"

/* Warp instructions between two chances to stop or take a snapshot: a few milliseconds. */
enum { FAST_PIECE = 100000, SANITIZED_PIECE = 10000 };
/* How often a timed launch is asked whether it has given enough of a sample. */
enum { SAMPLE_CHECK_CYCLES = 256 };

void launch_add(Streams *streams, Stream *stream, const Launch *launch)
{
    size_t size = (size_t)launch->kernel->parameter_bytes;
    Run *run = heap_allocate(streams->heap, sizeof *run);
    run->start = run->end = NEVER;
    /* Field by field, since copied padding could make two equal heaps differ. */
    run->launch.id = streams->runs.count;
    run->launch.kernel = launch->kernel;
    run->launch.grid = launch->grid;
    run->launch.block = launch->block;
    run->launch.dynamic_shared_bytes = launch->dynamic_shared_bytes;
    run->launch.arguments = memcpy(heap_allocate(streams->heap, size), launch->arguments, size);
    if (launch->argument_states)
        run->launch.argument_states =
            memcpy(heap_allocate(streams->heap, size), launch->argument_states, size);
    span_assign(&run->launch.span, streams->hardware->host.call_span);
    heap_push(streams->heap, &streams->runs, run);

    StreamOperation *operation =
        operation_add(streams, stream, OPERATION_LAUNCH, streams->machine->host.launch_us);
    operation_show(streams, operation, ACTIVITY_LAUNCH);
    operation->activity.run = run;
}

static Device *device_of(const Streams *streams, const StreamOperation *operation)
{
    assert(operation->kind == OPERATION_LAUNCH);
    return &streams->hardware->devices[operation->activity.device];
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

/* Stops a GPU after its executor's fault, which every later call then reports. */
static void device_fail(Streams *streams, int device)
{
    Hardware *hardware = streams->hardware;
    const Fault *fault = &hardware->devices[device].executor->fault;
    CudaError error = error_of_fault(fault->kind);
    hardware_record_fault(hardware, fault);
    hardware->devices[device].sticky_error = error ? error : CUDA_TIMEOUT;
    /* A program can still check the error and go on. A script cannot, and a hang has no error. */
    if (!error || hardware->options->script) {
        hardware->is_stopping = true;
        hardware->exit_status = 1;
        return;
    }
    /* Its launches become due at once, and operation_serve() drops them. */
    array_each (operation, &streams->front)
        if ((*operation)->activity.device == device && (*operation)->kind == OPERATION_LAUNCH)
            (*operation)->due = this_cycle(hardware);
}

bool kernels_may_be_woken(const Streams *streams)
{
    array_each (item, &streams->front) {
        bool is_kernel = (*item)->kind == OPERATION_LAUNCH && (*item)->phase == PHASE_MOVING;
        if (!is_kernel && (*item)->due != NEVER)
            return true;
    }
    return host_due(streams) != NEVER;
}

/* Hands the blocks that were not timed to the fast driver. */
static void start_fast(Streams *streams, StreamOperation *operation)
{
    Run *run = operation->activity.run;
    assert(run->timed_blocks < dim3_volume(run->launch.grid));
    FastRun *fast =
        fast_run_new(device_of(streams, operation)->executor, &run->launch, run->timed_blocks,
                     dim3_volume(run->launch.grid) - run->timed_blocks);
    array_each (block, &run->unfinished)
        fast_run_adopt(fast, *block);
    heap_release_array(streams->heap, &run->unfinished);
    run->retired_blocks = run->timed_blocks;
    operation->activity.is_estimate = true;
    operation->launch.is_on_gpu = false;
    operation->launch.fast = fast;
    operation->due = this_cycle(streams->hardware);
    estimate_begin(streams, operation);
    run->end = NEVER;
}

static void watch_sample(Streams *streams, StreamOperation *operation)
{
    Device *device = device_of(streams, operation);
    Run *run = operation->activity.run;
    Cycle now = this_cycle(streams->hardware);
    int64_t issued = device->executor->instructions - operation->launch.began_at;
    operation->due = NEVER;
    switch (timing_verdict(streams, run, issued)) {
    case TIMING_GOES_ON: operation->due = now + SAMPLE_CHECK_CYCLES; break;
    case TIMING_ENDS_WAVE: gpu_cut_short(device->gpu, run); break;
    case TIMING_ENDS_NOW: gpu_give_up(device->gpu, run, now); break;
    case TIMING_NEVER_ENDS: break;
    }
}

static void start_blocks(Streams *streams, StreamOperation *operation)
{
    Hardware *hardware = streams->hardware;
    Device *device = device_of(streams, operation);
    Run *run = operation->activity.run;
    operation->phase = PHASE_MOVING;
    operation->activity.moving = this_cycle(hardware);
    races_begin_launch(streams, operation);
    bool needs_timing = schedule_launch(streams, &run->launch);
    if (!needs_timing && !launch_is_worth_timing(streams, &run->launch)) {
        run->start = this_cycle(hardware);
        start_fast(streams, operation);
        return;
    }
    if (hardware->options->cold_caches)
        gpu_empty_caches(device->gpu);
    gpu_submit(device->gpu, run, this_cycle(hardware));
    operation->launch.is_on_gpu = true;
    operation->launch.began_at = device->executor->instructions;
    operation->due = NEVER;
    if (!needs_timing)
        watch_sample(streams, operation);
}

static void run_fast_piece(Streams *streams, StreamOperation *operation)
{
    Hardware *hardware = streams->hardware;
    const SystemOptions *options = hardware->options;
    Executor *executor = device_of(streams, operation)->executor;
    FastRun *fast = operation->launch.fast;
    assert(fast && !streams->fast_launch);
    int64_t before = executor->instructions;
    executor->now = this_cycle(hardware);
    executor->may_be_woken = kernels_may_be_woken(streams);
    streams->fast_launch = operation;
    FastStop stop = fast_run_advance(fast, options->sanitize ? SANITIZED_PIECE : FAST_PIECE);
    streams->fast_launch = NULL;
    hardware->work.fast_instructions += executor->instructions - before;

    bool is_overdue =
        (options->max_instructions &&
         hardware_instructions(hardware) > options->max_instructions) ||
        (options->max_launch_cycles && fast_run_estimate(fast) > options->max_launch_cycles);
    if (stop == FAST_PAUSED && is_overdue)
        fast_run_raise_endless(fast);
    if (executor->fault.kind != FAULT_NONE) {
        device_fail(streams, operation->activity.device);
    } else if (stop == FAST_FINISHED) {
        operation->phase = PHASE_DRAINING;
        operation->due = estimate_end(streams, operation);
        fast_run_free(fast);
        operation->launch.fast = NULL;
    } else {
        /* Time goes on, since the kernel may be waiting for the clock or for the host. */
        operation->due = MAXIMUM(this_cycle(hardware) + 1, estimate_progress(streams, operation));
    }
}

void launch_serve(Streams *streams, StreamOperation *operation)
{
    Hardware *hardware = streams->hardware;
    const Script *script = hardware->options->script;
    switch (operation->phase) {
    case PHASE_QUEUED:
        operation->phase = PHASE_SETUP;
        operation->due = this_cycle(hardware);
        if (!script || !script->instant_launches)
            operation->due +=
                machine_cycles(streams->machine, streams->machine->host.launch_setup_us);
        break;
    case PHASE_SETUP: start_blocks(streams, operation); break;
    case PHASE_MOVING:
        if (operation->launch.is_on_gpu)
            watch_sample(streams, operation);
        else
            run_fast_piece(streams, operation);
        break;
    default:
        operation->activity.run->end = this_cycle(hardware);
        operation_finish(streams, operation, this_cycle(hardware));
        break;
    }
}

void launches_collect(Streams *streams)
{
    Hardware *hardware = streams->hardware;
    for (int i = 0; i < streams->machine->gpu_count; i++)
        if (hardware->devices[i].executor->fault.kind != FAULT_NONE &&
            !hardware->devices[i].sticky_error)
            device_fail(streams, i);
    /* Backwards, since finishing an operation may remove it from the array. */
    for (int i = streams->front.count - 1; i >= 0; i--) {
        StreamOperation *operation = streams->front.items[i];
        const Run *run = operation->activity.run;
        if (!run || !operation->launch.is_on_gpu || run->end > hardware->now)
            continue;
        operation->activity.moving = run->start;
        if (run->timed_blocks < dim3_volume(run->launch.grid))
            start_fast(streams, operation);
        else
            operation_finish(streams, operation, run->end);
    }
}
