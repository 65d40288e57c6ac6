// What a loop's branch, a skipped side, a divergent branch and a call cost, for 1 and 32 warps.
#define STEPS 512

__global__ void counted_loop(float *data, float a, int steps)
{
    float x = data[threadIdx.x];
#pragma unroll 1
    for (int s = 0; s < steps; s++)
        x = x * a + a;
    data[threadIdx.x] = x;
}

__global__ void tested_loop(float *data, float a)
{
    float x = data[threadIdx.x];
#pragma unroll 1
    while (x < STEPS)
        x += a;
    data[threadIdx.x] = x;
}

// Runs of 2^shift lanes take the same side.
__global__ void two_sides(float *data, float a, int shift)
{
    float x = data[threadIdx.x];
#pragma unroll 1
    for (int s = 0; s < STEPS; s++) {
        if ((s + (threadIdx.x >> shift)) & 1)
            for (int k = 0; k < 12; k++)
                x = x * a + 1;
        else
            for (int k = 0; k < 12; k++)
                x = x * x - a;
    }
    data[threadIdx.x] = x;
}

__device__ __noinline__ float step(float x, float a) { return x * a + a; }

__global__ void calls(float *data, float a)
{
    float x = data[threadIdx.x];
#pragma unroll 1
    for (int s = 0; s < STEPS; s++)
        x = step(x, a);
    data[threadIdx.x] = x;
}

int main()
{
    float *data;
    cudaMalloc(&data, 4096);
    for (int threads = 32; threads <= 1024; threads *= 32) {
        cudaMemset(data, 0, 4096);
        tested_loop<<<1, threads>>>(data, 1.0f);
        counted_loop<<<1, threads>>>(data, 0.5f, STEPS);
        two_sides<<<1, threads>>>(data, 0.5f, 5);
        two_sides<<<1, threads>>>(data, 0.5f, 0);
        calls<<<1, threads>>>(data, 0.5f);
    }
    return cudaDeviceSynchronize();
}
