/* Launching a kernel: the checks that CUDA makes, after which streams/launch.c does the work. */
#include "system/runtime/call.h"
#include "system/streams/launch.h"

/* The same on every GPU since compute capability 3.0 (CUDA C++ Programming Guide). */
static const Dim3 largest_grid = {INT32_MAX, 65535, 65535};
static const Dim3 largest_block = {1024, 1024, 64};

static CudaError check_size(Runtime *runtime, bool is_grid, Dim3 size, Dim3 largest)
{
    const unsigned sizes[] = {size.x, size.y, size.z};
    const unsigned limits[] = {largest.x, largest.y, largest.z};
    for (int i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i] == 0 || sizes[i] > limits[i])
            return refuse(runtime, CUDA_INVALID_VALUE,
                          is_grid ? "a grid's size in %c must be from 1 to %u, not %u"
                                  : "a block's size in %c must be from 1 to %u, not %u",
                          "xyz"[i], limits[i], sizes[i]);
    return CUDA_SUCCESS;
}

static CudaError check_shape(Runtime *runtime, const Launch *launch)
{
    int most = runtime->machine->gpu.max_threads_per_block;
    const Dim3 *block = &launch->block;
    if (launch->kernel->frame_bytes > MAX_LOCAL_BYTES)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "its local arrays take more than the %d KiB that a thread may have",
                      MAX_LOCAL_BYTES >> 10);
    /* As a double, since three sizes of 32 bits could overflow any integer. */
    double threads = (double)block->x * block->y * block->z;
    if (threads > most)
        return refuse(runtime, CUDA_INVALID_VALUE, "a block has at most %d threads, not %.0f", most,
                      threads);
    if (launch->kernel->max_threads && threads > launch->kernel->max_threads)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "its __launch_bounds__ allow %d threads in a block, not %.0f",
                      launch->kernel->max_threads, threads);
    Dim3 largest = {(uint32_t)most, (uint32_t)most, largest_block.z};
    CudaError error = check_size(runtime, false, *block, largest);
    return error ? error : check_size(runtime, true, launch->grid, largest_grid);
}

static CudaError check_resources(Runtime *runtime, const Launch *launch, int shared_limit)
{
    const GpuSpec *spec = &runtime->machine->gpu;
    const Function *kernel = launch->kernel;
    if (shared_limit < 0)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "its __shared__ variables take %d bytes, but a block may have only %d",
                      kernel->shared_bytes, kernel->shared_bytes + shared_limit);
    if (launch->dynamic_shared_bytes < 0 || launch->dynamic_shared_bytes > shared_limit) {
        bool could_opt_in =
            launch->dynamic_shared_bytes <= spec->shared_per_block_opt_in - kernel->shared_bytes;
        return refuse(runtime, CUDA_INVALID_VALUE,
                      could_opt_in ? "a block may have %d bytes of dynamic shared memory, not %d; "
                                     "cudaFuncSetAttribute can allow more"
                                   : "a block may have %d bytes of dynamic shared memory, not %d",
                      shared_limit, launch->dynamic_shared_bytes);
    }
    int threads = (int)dim3_volume(launch->block);
    int shared = kernel->shared_bytes + launch->dynamic_shared_bytes;
    if (occupancy_of(spec, threads, kernel->thread_registers, shared).blocks_per_sm == 0)
        return refuse(runtime, CUDA_OUT_OF_RESOURCES,
                      "a block of %d threads with %d registers each and %d bytes of shared memory "
                      "does not fit an SM",
                      threads, kernel->thread_registers, shared);
    return CUDA_SUCCESS;
}

CudaError runtime_launch(Runtime *runtime, Stream *stream, const Launch *launch, int shared_limit)
{
    runtime->call_name = launch->kernel->name;
    CudaError error = check_shape(runtime, launch);
    if (!error)
        error = check_resources(runtime, launch, shared_limit);
    if (!error)
        launch_add(runtime->streams, stream, launch);
    return error;
}

static Dim3 dim3_of(const uint64_t *sizes)
{
    return (Dim3){(uint32_t)sizes[0], (uint32_t)sizes[1], (uint32_t)sizes[2]};
}

/* `from` holds the arguments themselves, or a pointer to each. */
static bool read_arguments(Runtime *runtime, const Function *kernel, Address from,
                           bool are_pointers, uint8_t *bytes, uint8_t *states)
{
    HostLane *lane = runtime->hardware->host.main.lane;
    for (int i = 0; i < kernel->parameters.count; i++) {
        const Parameter *parameter = &kernel->parameters.items[i];
        Address at = from + (uint64_t)parameter->offset;
        if (are_pointers && !host_lane_read(lane, from + (uint64_t)i * sizeof at, &at, sizeof at))
            return false;
        if (!host_lane_read(lane, at, bytes + parameter->offset, parameter->type->size))
            return false;
        if (states)
            sanitizer_check_argument(runtime->hardware->sanitizer, lane, at, parameter->type,
                                     states + parameter->offset);
    }
    return true;
}

/* (kernel, arguments, grid x y z, block x y z, size_t shared, stream, bool are_pointers) */
static CudaError launch_kernel(Runtime *runtime, const uint64_t *arguments)
{
    const Function *kernel = function_at(runtime, arguments[0], FUNCTION_KERNEL);
    if (!kernel)
        return CUDA_INVALID_FUNCTION;
    runtime->call_name = kernel->name;
    Stream *stream = stream_of_handle(runtime, arguments[9]);
    if (!stream)
        return CUDA_INVALID_HANDLE;
    if (stream->device != runtime->hardware->host.current_device)
        return refuse(runtime, CUDA_INVALID_HANDLE, "the stream is GPU %d's, but GPU %d is current",
                      stream->device, runtime->hardware->host.current_device);
    uint8_t *bytes = allocate((size_t)kernel->parameter_bytes + 1);
    uint8_t *states =
        runtime->hardware->options->sanitize ? allocate((size_t)kernel->parameter_bytes + 1) : NULL;
    Launch launch = {.kernel = kernel,
                     .grid = dim3_of(arguments + 2),
                     .block = dim3_of(arguments + 5),
                     .dynamic_shared_bytes = (int)MINIMUM(arguments[8], INT32_MAX),
                     .arguments = bytes,
                     .argument_states = states};
    CudaError error = CUDA_INVALID_VALUE;
    if (read_arguments(runtime, kernel, arguments[1], arguments[10], bytes, states))
        error = runtime_launch(runtime, stream, &launch, dynamic_shared_limit(runtime, kernel));
    free(bytes);
    free(states);
    return error;
}

const RuntimeCall launch_calls[] = {
    {"cudaLaunchKernel", launch_kernel},
    {0},
};
