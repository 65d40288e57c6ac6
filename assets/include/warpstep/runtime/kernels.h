/* Launching kernels, and asking what they need. */
#pragma once

struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
    int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};

enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9,
};
enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100,
};

cudaError_t __start(const void *kernel, void *arguments, unsigned gridX, unsigned gridY,
                    unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                    size_t shared, cudaStream_t stream, bool arePointers)
    __trap__("cudaLaunchKernel");
cudaError_t __set_attribute(const void *kernel, int attribute, int value)
    __trap__("cudaFuncSetAttribute");
cudaError_t __get_attributes(cudaFuncAttributes *to, const void *kernel)
    __trap__("cudaFuncGetAttributes");
cudaError_t __active_blocks(int *blocks, const void *kernel, int threads, size_t shared)
    __trap__("cudaOccupancyMaxActiveBlocksPerMultiprocessor");

/* What kernel<<<grid, block, shared, stream>>>(arguments) becomes. */
inline void __launch(const void *kernel, void *arguments, dim3 grid, dim3 block, size_t shared = 0,
                     cudaStream_t stream = 0)
{
    __start(kernel, arguments, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, stream,
            false);
}

template <class Kernel>
__api__ cudaLaunchKernel(Kernel kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0,
                         cudaStream_t stream = 0)
{
    return __start((const void *)kernel, arguments, grid.x, grid.y, grid.z, block.x, block.y,
                   block.z, shared, stream, true);
}

template <class Kernel>
__api__ cudaFuncSetAttribute(Kernel kernel, cudaFuncAttribute attribute, int value)
{
    return __set_attribute((const void *)kernel, attribute, value);
}

template <class Kernel> __api__ cudaFuncGetAttributes(cudaFuncAttributes *to, Kernel kernel)
{
    return __get_attributes(to, (const void *)kernel);
}

template <class Kernel> __api__ cudaFuncSetCacheConfig(Kernel, cudaFuncCache)
{
    return cudaSuccess;
}

template <class Kernel> __api__ cudaFuncSetSharedMemConfig(Kernel, cudaSharedMemConfig)
{
    return cudaSuccess;
}

template <class Kernel>
__api__ cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel kernel, int threads,
                                                      size_t shared)
{
    return __active_blocks(blocks, (const void *)kernel, threads, shared);
}

/* The largest of the block sizes that keep the most threads on an SM. */
template <class Kernel>
__api__ cudaOccupancyMaxPotentialBlockSize(int *leastGrid, int *block, Kernel kernel,
                                           size_t shared = 0, int limit = 0)
{
    cudaFuncAttributes needs;
    cudaError_t error = __get_attributes(&needs, (const void *)kernel);
    if (error != cudaSuccess)
        return error;
    int warp = __attribute_of(cudaDevAttrWarpSize, 0), most = 0;
    if (limit <= 0 || limit > needs.maxThreadsPerBlock)
        limit = needs.maxThreadsPerBlock;
    *leastGrid = *block = 0;
    for (int threads = limit, blocks; threads > 0; threads = (threads - 1) / warp * warp) {
        __active_blocks(&blocks, (const void *)kernel, threads, shared);
        if (blocks * threads > most) {
            most = blocks * threads;
            *block = threads;
            *leastGrid = blocks * __attribute_of(cudaDevAttrMultiProcessorCount, 0);
        }
    }
    return cudaSuccess;
}
