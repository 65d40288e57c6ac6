/* The calls that take a kernel: launching it, and asking what it needs. */
#include "system/runtime/runtime.h"

enum { ATTRIBUTE_MAX_DYNAMIC_SHARED = 8 };

const Function *function_at(System *system, Address address, FunctionKind kind)
{
    const Program *program = system->options.program;
    uint64_t index = address - WINDOW_CODE;
    if (index < (uint64_t)program->functions.count && program->functions.items[index].kind == kind)
        return &program->functions.items[index];
    if (kind == FUNCTION_KERNEL)
        refuse(system, CUDA_INVALID_FUNCTION, "it needs a __global__ function");
    else
        refuse(system, CUDA_INVALID_VALUE, "it needs a host function");
    return NULL;
}

static int shared_limit(const System *system, const Function *kernel)
{
    const int *limits = system->state->runtime->shared_limits;
    int allowed = limits ? limits[kernel - system->options.program->functions.items] : 0;
    return allowed ? allowed - 1 : launch_default_shared_limit(&system->machine->gpu, kernel);
}

static Dim3 dim3_of(const uint64_t *sizes)
{
    return (Dim3){(uint32_t)sizes[0], (uint32_t)sizes[1], (uint32_t)sizes[2]};
}

/* `from` holds the arguments themselves, or a pointer to each. */
static bool read_arguments(System *system, const Function *kernel, Address from, bool are_pointers,
                           uint8_t *bytes)
{
    HostLane *lane = system->state->host.lane;
    for (int i = 0; i < kernel->parameters.count; i++) {
        const Parameter *parameter = &kernel->parameters.items[i];
        Address at = from + (uint64_t)parameter->offset;
        if (are_pointers && !host_lane_read(lane, from + (uint64_t)i * sizeof at, &at, sizeof at))
            return false;
        if (!host_lane_read(lane, at, bytes + parameter->offset, parameter->type->size))
            return false;
    }
    return true;
}

/* (kernel, arguments, grid x y z, block x y z, size_t shared, stream, bool are_pointers) */
static CudaError launch_kernel(System *system, const uint64_t *arguments)
{
    const Function *kernel = function_at(system, arguments[0], FUNCTION_KERNEL);
    if (!kernel)
        return CUDA_INVALID_FUNCTION;
    system->state->call_name = kernel->name;
    Stream *stream = stream_of_handle(system, arguments[9]);
    if (!stream)
        return CUDA_INVALID_HANDLE;
    if (stream->device != system->state->current_device)
        return refuse(system, CUDA_INVALID_HANDLE, "the stream is GPU %d's, but GPU %d is current",
                      stream->device, system->state->current_device);
    uint8_t *bytes = allocate((size_t)kernel->parameter_bytes + 1);
    Launch launch = {.kernel = kernel,
                     .grid = dim3_of(arguments + 2),
                     .block = dim3_of(arguments + 5),
                     .dynamic_shared_bytes = (int)MINIMUM(arguments[8], INT32_MAX),
                     .arguments = bytes};
    CudaError error = CUDA_INVALID_VALUE;
    if (read_arguments(system, kernel, arguments[1], arguments[10], bytes))
        error = launch_add(system, stream, &launch, shared_limit(system, kernel));
    free(bytes);
    return error;
}

/* (kernel, cudaFuncAttribute attribute, int value). The other attributes are hints. */
static CudaError set_attribute(System *system, const uint64_t *arguments)
{
    const Program *program = system->options.program;
    Runtime *runtime = system->state->runtime;
    const Function *kernel = function_at(system, arguments[0], FUNCTION_KERNEL);
    if (!kernel || arguments[1] != ATTRIBUTE_MAX_DYNAMIC_SHARED)
        return kernel ? CUDA_SUCCESS : CUDA_INVALID_FUNCTION;
    int bytes = (int)arguments[2];
    int most = system->machine->gpu.shared_per_block_opt_in - kernel->shared_bytes;
    if (bytes < 0 || bytes > most)
        return refuse(system, CUDA_INVALID_VALUE,
                      "'%s' may have up to %d bytes of dynamic shared memory, not %d", kernel->name,
                      most, bytes);
    if (!runtime->shared_limits)
        runtime->shared_limits =
            heap_allocate(system->heap, (size_t)program->functions.count * sizeof(int));
    runtime->shared_limits[kernel - program->functions.items] = bytes + 1;
    return CUDA_SUCCESS;
}

static int blocks_per_sm(const GpuSpec *spec, const Function *kernel, int threads, int shared)
{
    return occupancy_of(spec, threads, kernel->thread_registers, kernel->shared_bytes + shared)
        .blocks_per_sm;
}

static int largest_block(const GpuSpec *spec, const Function *kernel)
{
    int threads =
        MINIMUM(spec->max_threads_per_block, kernel->max_threads ? kernel->max_threads : INT32_MAX);
    while (threads > spec->warp_size && blocks_per_sm(spec, kernel, threads, 0) == 0)
        threads -= spec->warp_size;
    return threads;
}

/* (cudaFuncAttributes *attributes, kernel) */
static CudaError get_attributes(System *system, const uint64_t *arguments)
{
    const GpuSpec *spec = &system->machine->gpu;
    const Function *kernel = function_at(system, arguments[1], FUNCTION_KERNEL);
    if (!kernel)
        return CUDA_INVALID_FUNCTION;
    struct {
        uint64_t shared, constant, local;
        int threads, registers, ptx_version, binary_version, cache_mode, dynamic_shared, carveout;
    } answer = {
        .shared = (uint64_t)kernel->shared_bytes,
        .local = (uint64_t)kernel->local_bytes,
        .threads = largest_block(spec, kernel),
        .registers = kernel->thread_registers,
        .ptx_version = 10 * spec->major + spec->minor,
        .binary_version = 10 * spec->major + spec->minor,
        .dynamic_shared = shared_limit(system, kernel),
        .carveout = -1,
    };
    array_each (symbol, &system->options.program->symbols)
        answer.constant += symbol->space == SPACE_CONSTANT ? symbol->size : 0;
    return give(system, arguments[0], &answer, sizeof answer);
}

/* (int *blocks, kernel, int threads, size_t shared) */
static CudaError max_active_blocks(System *system, const uint64_t *arguments)
{
    const Function *kernel = function_at(system, arguments[1], FUNCTION_KERNEL);
    int threads = (int)arguments[2];
    if (!kernel)
        return CUDA_INVALID_FUNCTION;
    if (threads <= 0)
        return refuse(system, CUDA_INVALID_VALUE, "a block cannot have %d threads", threads);
    bool fits = arguments[3] <= (uint64_t)MAXIMUM(0, shared_limit(system, kernel));
    int blocks =
        fits ? blocks_per_sm(&system->machine->gpu, kernel, threads, (int)arguments[3]) : 0;
    return give_int(system, arguments[0], blocks);
}

const RuntimeCall function_calls[] = {
    {"cudaLaunchKernel", launch_kernel},
    {"cudaFuncSetAttribute", set_attribute},
    {"cudaFuncGetAttributes", get_attributes},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", max_active_blocks},
    {0},
};
