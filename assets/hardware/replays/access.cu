// Repeats rows of h100/access.tsv, one launch of one warp for each. indices.inc holds the rows,
// ELEMENT is the type accessed, and a macro such as SHARED_LOAD says how.
__constant__ int indices[][32] = {
#include "indices.inc"
};

__global__ void replay(int row, ELEMENT *memory)
{
    extern __shared__ ELEMENT tile[];
    int i = indices[row][threadIdx.x];
    if (i < 0)
        return;
#if defined(SHARED_LOAD)
    memory[threadIdx.x] = tile[i];
#elif defined(SHARED_STORE)
    tile[i] = memory[threadIdx.x];
#elif defined(GLOBAL_LOAD)
    tile[threadIdx.x] = memory[i];
#else
    memory[i] = tile[threadIdx.x];
#endif
}

int main()
{
    ELEMENT *memory;
    cudaMalloc(&memory, 64 << 10);
    for (int row = 0; row < sizeof indices / sizeof indices[0]; row++)
        replay<<<1, 32, 48 << 10>>>(row, memory);
    return cudaDeviceSynchronize();
}
