/* A kernel's attributes: asking what it needs, and letting it have more shared memory. */
#include "system/runtime/call.h"

/* cudaFuncAttributeMaxDynamicSharedMemorySize. */
enum { ATTRIBUTE_MAX_DYNAMIC_SHARED = 8 };

int dynamic_shared_limit(const Runtime *runtime, const Function *kernel)
{
    const int *limits = runtime->shared_limits;
    int allowed =
        limits ? limits[kernel - runtime->hardware->options->program->functions.items] : 0;
    return allowed ? allowed - 1 : runtime->machine->gpu.shared_per_block - kernel->shared_bytes;
}

/* (kernel, cudaFuncAttribute attribute, int value). The other attributes are hints. */
static CudaError set_attribute(Runtime *runtime, const uint64_t *arguments)
{
    const Program *program = runtime->hardware->options->program;
    const Function *kernel = function_at(runtime, arguments[0], FUNCTION_KERNEL);
    if (!kernel || arguments[1] != ATTRIBUTE_MAX_DYNAMIC_SHARED)
        return kernel ? CUDA_SUCCESS : CUDA_INVALID_FUNCTION;
    int bytes = (int)arguments[2];
    int most = runtime->machine->gpu.shared_per_block_opt_in - kernel->shared_bytes;
    if (bytes < 0 || bytes > most)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "'%s' may have up to %d bytes of dynamic shared memory, not %d", kernel->name,
                      most, bytes);
    if (!runtime->shared_limits)
        runtime->shared_limits =
            heap_allocate(runtime->hardware->heap, (size_t)program->functions.count * sizeof(int));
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
static CudaError get_attributes(Runtime *runtime, const uint64_t *arguments)
{
    const GpuSpec *spec = &runtime->machine->gpu;
    const Function *kernel = function_at(runtime, arguments[1], FUNCTION_KERNEL);
    if (!kernel)
        return CUDA_INVALID_FUNCTION;
    /* Laid out as cudaFuncAttributes. */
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
        .dynamic_shared = dynamic_shared_limit(runtime, kernel),
        .carveout = -1,
    };
    array_each (symbol, &runtime->hardware->options->program->symbols)
        answer.constant += symbol->space == SPACE_CONSTANT ? symbol->size : 0;
    return give(runtime, arguments[0], &answer, sizeof answer);
}

/* (int *blocks, kernel, int threads, size_t shared) */
static CudaError max_active_blocks(Runtime *runtime, const uint64_t *arguments)
{
    const Function *kernel = function_at(runtime, arguments[1], FUNCTION_KERNEL);
    int threads = (int)arguments[2];
    if (!kernel)
        return CUDA_INVALID_FUNCTION;
    if (threads <= 0)
        return refuse(runtime, CUDA_INVALID_VALUE, "a block cannot have %d threads", threads);
    bool fits = arguments[3] <= (uint64_t)MAXIMUM(0, dynamic_shared_limit(runtime, kernel));
    int blocks =
        fits ? blocks_per_sm(&runtime->machine->gpu, kernel, threads, (int)arguments[3]) : 0;
    return give_int(runtime, arguments[0], blocks);
}

const RuntimeCall function_calls[] = {
    {"cudaFuncSetAttribute", set_attribute},
    {"cudaFuncGetAttributes", get_attributes},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", max_active_blocks},
    {0},
};
