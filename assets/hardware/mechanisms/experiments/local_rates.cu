// Local arrays whose lanes start at `distinct` places, changing every `run` lanes: loads alone,
// stores alone, and a load of what was just stored. The last kernel does that in global memory.
#define SLOTS 16
#define ROUNDS 32

#define RING(name, step)                                          \
    __global__ void name(unsigned *out, int distinct, int run)    \
    {                                                             \
        unsigned ring[SLOTS], x = threadIdx.x;                    \
        unsigned start = threadIdx.x / run % distinct;            \
        for (int k = 0; k < SLOTS; k++)                           \
            ring[k] = k;                                          \
        _Pragma("unroll 1")                                       \
        for (int r = 0; r < ROUNDS * SLOTS; r += 4)               \
            for (int k = r; k < r + 4; k++) {                     \
                step;                                             \
            }                                                     \
        out[threadIdx.x] = x + ring[start];                       \
    }

RING(loads, x += ring[(start + k) % SLOTS])
RING(stores, ring[(start + k) % SLOTS] = k)
RING(updates, x += ring[(start + k) % SLOTS]; ring[(start + k) % SLOTS] = x)

__global__ void global_updates(unsigned *data, int distinct, int run)
{
    unsigned *ring = data + (blockIdx.x * 4 + threadIdx.x / 32) * SLOTS * 32 + threadIdx.x % 32;
    unsigned x = threadIdx.x, start = threadIdx.x / run % distinct;
#pragma unroll 1
    for (int k = 0; k < ROUNDS * SLOTS; k++) {
        x += ring[(start + k) % SLOTS * 32];
        ring[(start + k) % SLOTS * 32] = x;
    }
}

int main()
{
    unsigned *data;
    cudaMalloc(&data, 1 << 20);
    cudaMemset(data, 0, 1 << 20);
    const int shapes[][2] = {{1, 1}, {2, 1}, {4, 1}, {4, 8}, {16, 1}};
    for (int i = 0; i < 5; i++) {
        int distinct = shapes[i][0], run = shapes[i][1];
        loads<<<16, 128>>>(data, distinct, run);
        stores<<<16, 128>>>(data, distinct, run);
        stores<<<1, 128>>>(data, distinct, run);
        stores<<<1, 1024>>>(data, distinct, run);
        updates<<<16, 128>>>(data, distinct, run);
        updates<<<1, 32>>>(data, distinct, run);
        global_updates<<<16, 128>>>(data, distinct, run);
    }
    return cudaDeviceSynchronize();
}
