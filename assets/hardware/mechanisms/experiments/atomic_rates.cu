// What atomics cost. Thread i adds to element (i * step) % count, or to a scrambled one if step
// is 0, in global or in shared memory.
#define ROUNDS 16

__device__ unsigned target(int round, unsigned step, unsigned count)
{
    unsigned i = (round * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
    unsigned hash = i * 2654435761u;
    hash = (hash ^ hash >> 15) * 2246822519u >> 8;
    return (step ? i * step : hash) & (count - 1);
}

template <typename T>
__global__ void in_global(T *data, unsigned step, unsigned count)
{
    for (int r = 0; r < ROUNDS; r++)
        atomicAdd(&data[target(r, step, count)], (T)1);
}

// Here the compiler can see that all lanes name one address.
template <typename T>
__global__ void one_counter(T *data)
{
    for (int r = 0; r < ROUNDS; r++)
        atomicAdd(data, (T)(threadIdx.x + r));
}

__global__ void first_lane(int *data)
{
    for (int r = 0; r < ROUNDS; r++)
        if (threadIdx.x % 32 == 0)
            atomicAdd(data, r);
}

template <typename T>
__global__ void in_shared(T *data, unsigned step, unsigned count, T amount)
{
    __shared__ T bins[256];
    bins[threadIdx.x] = 0;
    __syncthreads();
    unsigned first = target(0, step, count);
    for (int r = 0; r < 8 * ROUNDS; r++)
        atomicAdd(&bins[(first + r) & 255], amount);
    __syncthreads();
    data[threadIdx.x] = bins[threadIdx.x];
}

int main()
{
    int *data;
    cudaMalloc(&data, 4 << 20);
    cudaMemset(data, 0, 4 << 20);
    for (unsigned count = 1; count <= 1 << 20; count *= 32)
        in_global<<<128, 256>>>(data, 1, count);
    in_global<<<128, 256>>>(data, 1, 8);
    in_global<<<128, 256>>>(data, 32, 1024);
    for (unsigned count = 16; count <= 1 << 20; count *= 4)
        in_global<<<128, 256>>>(data, 0, count);
    in_global<<<128, 256>>>((float *)data, 1, 1);
    in_global<<<128, 256>>>((float *)data, 0, 4096);
    one_counter<<<128, 256>>>(data);
    one_counter<<<128, 256>>>((float *)data);
    first_lane<<<128, 256>>>(data);
    for (unsigned count = 1; count <= 256; count *= 16) {
        in_shared<<<8, 256>>>(data, 1, count, 3);
        in_shared<<<8, 256>>>((float *)data, 1, count, 3.0f);
    }
    in_shared<<<8, 256>>>(data, 0, 256, 3);
    return cudaDeviceSynchronize();
}
