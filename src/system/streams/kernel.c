/* Launches: the checks that CUDA makes, then the timed driver or the fast one. */
#include "system/state.h"

#include <inttypes.h>

/* The same on every GPU since compute capability 3.0 (CUDA C++ Programming Guide). */
static const Dim3 largest_grid = {INT32_MAX, 65535, 65535};
static const Dim3 largest_block = {1024, 1024, 64};

/* Warp instructions between two chances to stop or take a snapshot: a few milliseconds. */
enum { FAST_PIECE = 100000, SANITIZED_PIECE = 10000 };
enum { SAMPLE_CHECK_CYCLES = 256 };

static CudaError check_size(System *system, const char *what, Dim3 size, Dim3 largest)
{
    const uint32_t sizes[] = {size.x, size.y, size.z};
    const uint32_t limits[] = {largest.x, largest.y, largest.z};
    for (int i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i] == 0 || sizes[i] > limits[i])
            return refuse(system, CUDA_INVALID_VALUE,
                          "a %s's size in %c must be from 1 to %" PRIu32 ", not %" PRIu32, what,
                          "xyz"[i], limits[i], sizes[i]);
    return CUDA_SUCCESS;
}

static CudaError check_shape(System *system, const Launch *launch)
{
    int most = system->machine->gpu.max_threads_per_block;
    const Dim3 *block = &launch->block;
    if (launch->kernel->frame_bytes > MAX_LOCAL_BYTES)
        return refuse(system, CUDA_INVALID_VALUE,
                      "its local arrays take more than the %d KiB that a thread may have",
                      MAX_LOCAL_BYTES >> 10);
    double threads = (double)block->x * block->y * block->z;
    if (threads > most)
        return refuse(system, CUDA_INVALID_VALUE, "a block has at most %d threads, not %.0f", most,
                      threads);
    if (launch->kernel->max_threads && threads > launch->kernel->max_threads)
        return refuse(system, CUDA_INVALID_VALUE,
                      "its __launch_bounds__ allow %d threads in a block, not %.0f",
                      launch->kernel->max_threads, threads);
    Dim3 largest = {(uint32_t)most, (uint32_t)most, largest_block.z};
    CudaError error = check_size(system, "block", *block, largest);
    return error ? error : check_size(system, "grid", launch->grid, largest_grid);
}

static CudaError check_resources(System *system, const Launch *launch, int shared_limit)
{
    const GpuSpec *spec = &system->machine->gpu;
    const Function *kernel = launch->kernel;
    if (shared_limit < 0)
        return refuse(system, CUDA_INVALID_VALUE,
                      "its __shared__ variables take %d bytes, but a block may have only %d",
                      kernel->shared_bytes, kernel->shared_bytes + shared_limit);
    if (launch->dynamic_shared_bytes < 0 || launch->dynamic_shared_bytes > shared_limit) {
        bool could_opt_in =
            launch->dynamic_shared_bytes <= spec->shared_per_block_opt_in - kernel->shared_bytes;
        return refuse(system, CUDA_INVALID_VALUE,
                      "a block may have %d bytes of dynamic shared memory, not %d%s", shared_limit,
                      launch->dynamic_shared_bytes,
                      could_opt_in ? "; cudaFuncSetAttribute can allow more" : "");
    }
    int threads = (int)dim3_volume(launch->block);
    int shared = kernel->shared_bytes + launch->dynamic_shared_bytes;
    if (occupancy_of(spec, threads, kernel->thread_registers, shared).blocks_per_sm == 0)
        return refuse(system, CUDA_OUT_OF_RESOURCES,
                      "a block of %d threads with %d registers each and %d bytes of shared memory "
                      "does not fit an SM",
                      threads, kernel->thread_registers, shared);
    return CUDA_SUCCESS;
}

int launch_default_shared_limit(const GpuSpec *spec, const Function *kernel)
{
    return spec->shared_per_block - kernel->shared_bytes;
}

CudaError launch_add(System *system, Stream *stream, const Launch *launch, int shared_limit)
{
    State *state = system->state;
    state->call_name = launch->kernel->name;
    CudaError error = check_shape(system, launch);
    if (error || (error = check_resources(system, launch, shared_limit)))
        return error;

    size_t size = (size_t)launch->kernel->parameter_bytes;
    Run *run = heap_allocate(system->heap, sizeof *run);
    run->start = run->end = NEVER;
    run->launch.id = state->runs.count;
    run->launch.kernel = launch->kernel;
    run->launch.grid = launch->grid;
    run->launch.block = launch->block;
    run->launch.dynamic_shared_bytes = launch->dynamic_shared_bytes;
    run->launch.arguments = memcpy(heap_allocate(system->heap, size), launch->arguments, size);
    span_assign(&run->launch.span, state->call_span);
    heap_push(system->heap, &state->runs, run);

    Operation *operation =
        operation_add(system, stream, OPERATION_LAUNCH, system->machine->host.launch_us);
    operation_show(system, operation, ACTIVITY_LAUNCH);
    operation->activity.run = run;
    return CUDA_SUCCESS;
}

static Device *device_of(const System *system, const Operation *operation)
{
    return &system->state->devices[operation->activity.device];
}

static void start_fast(System *system, Operation *operation)
{
    Run *run = operation->activity.run;
    uint64_t left = dim3_volume(run->launch.grid) - run->timed_blocks;
    operation->activity.is_estimate = true;
    operation->launch.is_on_gpu = false;
    operation->launch.fast =
        fast_run_new(device_of(system, operation)->executor, &run->launch, run->timed_blocks, left);
    operation->due = this_cycle(system);
    run->end = NEVER;
}

static void watch_sample(System *system, Operation *operation)
{
    Device *device = device_of(system, operation);
    int64_t enough = system->options.sample_instructions;
    bool has_enough = device->executor->instructions - operation->launch.began_at >= enough;
    if (enough && has_enough)
        gpu_cut_short(device->gpu, operation->activity.run);
    operation->due = has_enough ? NEVER : this_cycle(system) + SAMPLE_CHECK_CYCLES;
}

static void start_blocks(System *system, Operation *operation)
{
    Device *device = device_of(system, operation);
    Run *run = operation->activity.run;
    operation->phase = PHASE_MOVING;
    operation->activity.moving = this_cycle(system);
    check_launch_start(system, operation);
    if (!launch_is_worth_timing(system, &run->launch)) {
        run->start = this_cycle(system);
        start_fast(system, operation);
        return;
    }
    if (system->options.cold_caches)
        gpu_empty_caches(device->gpu);
    gpu_submit(device->gpu, run, this_cycle(system));
    operation->launch.is_on_gpu = true;
    operation->launch.began_at = device->executor->instructions;
    watch_sample(system, operation);
}

/* Launches in different streams run side by side only as far as the SMs go round. */
static void book_estimate(System *system, Operation *operation, Cycle cycles)
{
    Device *device = device_of(system, operation);
    Run *run = operation->activity.run;
    double sms = system->machine->gpu.sms;
    double share = MINIMUM((double)dim3_volume(run->launch.grid) / sms, 1);
    Cycle start = MAXIMUM(run->start + run->cycles, device->estimated_until);
    device->estimated_until = start + (Cycle)(share * (double)cycles);
    run->cycles += cycles;
    operation->phase = PHASE_DRAINING;
    operation->due = MAXIMUM(start, operation->launch.paged_until) + cycles;
}

static void cache_store(void *gpu, Address address)
{
    gpu_note_write(gpu, address, 1);
}

static void run_fast_piece(System *system, Operation *operation)
{
    State *state = system->state;
    const SystemOptions *options = &system->options;
    Executor *executor = device_of(system, operation)->executor;
    FastRun *fast = operation->launch.fast;
    int64_t before = executor->instructions;
    executor->now = this_cycle(system);
    executor->may_be_woken = system_is_lively(system);
    state->fast_launch = operation;
    /* The next launch will be timed, and must find this one's results in the cache. */
    if (options->sample_instructions && !options->timed_instructions && !options->cold_caches) {
        executor->note_store = cache_store;
        executor->store_context = device_of(system, operation)->gpu;
    }
    FastStop stop = fast_run_advance(fast, options->sanitize ? SANITIZED_PIECE : FAST_PIECE);
    executor->note_store = NULL;
    state->fast_launch = NULL;
    state->fast_instructions += executor->instructions - before;

    bool is_overdue =
        (options->max_instructions && system_instructions(system) > options->max_instructions) ||
        (options->max_launch_cycles && fast_run_estimate(fast) > options->max_launch_cycles);
    if (stop == FAST_PAUSED && is_overdue)
        fast_run_raise_endless(fast);
    const Run *run = operation->activity.run;
    Cycle cycles = estimate_cycles(system, run, fast);
    if (executor->fault.kind != FAULT_NONE) {
        device_fail(system, operation->activity.device);
    } else if (stop == FAST_FINISHED) {
        book_estimate(system, operation, cycles);
        fast_run_free(fast);
        operation->launch.fast = NULL;
    } else {
        /* Time goes on, since the kernel may be waiting for the clock or for the host. */
        operation->due = MAXIMUM(this_cycle(system) + 1, run->start + run->cycles + cycles);
    }
}

void launch_serve(System *system, Operation *operation)
{
    const Script *script = system->options.script;
    switch (operation->phase) {
    case PHASE_QUEUED:
        operation->phase = PHASE_SETUP;
        operation->due = this_cycle(system);
        if (!script || !script->instant_launches)
            operation->due +=
                machine_cycles(system->machine, system->machine->host.launch_setup_us);
        break;
    case PHASE_SETUP: start_blocks(system, operation); break;
    case PHASE_MOVING:
        if (operation->launch.is_on_gpu)
            watch_sample(system, operation);
        else
            run_fast_piece(system, operation);
        break;
    default:
        operation->activity.run->end = this_cycle(system);
        operation_finish(system, operation, this_cycle(system));
        break;
    }
}

void launches_collect(System *system)
{
    State *state = system->state;
    for (int i = 0; i < system->machine->gpu_count; i++)
        if (state->devices[i].executor->fault.kind != FAULT_NONE && !state->devices[i].sticky_error)
            device_fail(system, i);
    for (int i = state->front.count - 1; i >= 0; i--) {
        Operation *operation = state->front.items[i];
        const Run *run = operation->activity.run;
        if (!run || !operation->launch.is_on_gpu || run->end > state->now)
            continue;
        operation->activity.moving = run->start;
        estimate_learn(system, run);
        if (run->timed_blocks < dim3_volume(run->launch.grid))
            start_fast(system, operation);
        else
            operation_finish(system, operation, run->end);
    }
}

RunProgress system_progress(const System *system)
{
    RunProgress progress = {.output_bytes = system->output_written};
    array_each (item, &system->state->front) {
        const Operation *operation = *item;
        if (operation->kind != OPERATION_LAUNCH || operation->phase != PHASE_MOVING)
            continue;
        const Run *run = operation->activity.run;
        uint64_t done = run->retired_blocks;
        if (operation->launch.fast)
            done += fast_run_blocks_done(operation->launch.fast);
        progress.launch = &run->launch;
        progress.share = (double)done / (double)dim3_volume(run->launch.grid);
        break;
    }
    return progress;
}
