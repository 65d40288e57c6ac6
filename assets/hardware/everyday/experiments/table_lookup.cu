// Looks up a small table at scattered places, in global, constant and shared memory.
#define ENTRIES 1024
#define LOOKUPS 64

__constant__ int constant_table[ENTRIES];

#define LOOK_UP(table)                                     \
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;    \
    unsigned state = i * i + 1, sum = 0;                   \
    for (int k = 0; k < LOOKUPS; k++) {                    \
        state = state * 1664525u + 1013904223u;            \
        sum += table[state >> 22];                         \
    }                                                      \
    out[i] = sum

__global__ void in_global(const int *table, int *out) { LOOK_UP(table); }

__global__ void in_constant(int *out) { LOOK_UP(constant_table); }

__global__ void in_shared(const int *table, int *out)
{
    __shared__ int copy[ENTRIES];
    for (int k = threadIdx.x; k < ENTRIES; k += blockDim.x)
        copy[k] = table[k];
    __syncthreads();
    LOOK_UP(copy);
}

int main()
{
    int *table, *out;
    cudaMalloc(&table, ENTRIES * sizeof(int));
    cudaMalloc(&out, 512 * 256 * sizeof(int));
    cudaMemset(table, 0, ENTRIES * sizeof(int));
    in_global<<<512, 256>>>(table, out);
    in_constant<<<512, 256>>>(out);
    in_shared<<<512, 256>>>(table, out);
    return cudaDeviceSynchronize();
}
