// Work that a sample of the blocks could miss: it hangs on the data, or lies in a few blocks.
#include <stdio.h>

__global__ void plan(int *trips, int every, int at, int heavy, int light) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    trips[i] = blockIdx.x % every == at ? heavy : light;
}

__global__ void ramp(int *trips) { trips[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x / 16; }

__global__ void iterate(const int *trips, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = i;
    for (int trip = 0; trip < trips[i]; trip++) x = x * 0.5f + 1;
    out[i] = x;
}

__global__ void mandelbrot(int *out, int side) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y, n = 0;
    float cr = 3.0f * x / side - 2, ci = 3.0f * y / side - 1.5f, r = 0, i = 0;
    for (; n < 400 && r * r + i * i < 4; n++) {
        float next = r * r - i * i + cr;
        i = 2 * r * i + ci;
        r = next;
    }
    out[y * side + x] = n;
}

__global__ void mostly_idle(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (i >= n) return;
    for (int k = 0; k < 64; k++) sum += in[(i * 33 + k * 4099) % (1 << 19)];
    out[i] = sum;
}

__global__ void some_conflicts(float *out, int from, int to) {
    __shared__ float tile[1024 + 64];
    int stride = blockIdx.x >= from && blockIdx.x < to ? 32 : 1;
    for (int i = threadIdx.x; i < 1024 + 64; i += blockDim.x) tile[i] = i;
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 64; k++) sum += tile[threadIdx.x % 32 * stride + k];
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void some_meet(int *bins, int from, int to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&bins[blockIdx.x >= from && blockIdx.x < to ? 0 : i], 2);
}

__global__ void raise_flag(int *flag) { *flag = 1; }

int main() {
    const int blocks = 4096;
    int *trips;
    float *out;
    cudaMalloc(&trips, blocks * 256 * sizeof(int));
    cudaMalloc(&out, blocks * 256 * sizeof(float));
    int plans[][4] = {{4096, 0, 20000, 4}, {4096, 4001, 20000, 4}, {4096, 1777, 3000, 40},
                      {50, 7, 1500, 4},    {7, 3, 300, 0},         {2, 0, 100, 1}};
    for (auto &p : plans) {
        plan<<<blocks, 128>>>(trips, p[0], p[1], p[2], p[3]);
        iterate<<<blocks, 128>>>(trips, out);
    }
    ramp<<<blocks, 128>>>(trips);
    iterate<<<blocks, 128>>>(trips, out);
    mandelbrot<<<dim3(32, 32), dim3(16, 16)>>>((int *)out, 512);
    for (int n = 2000; n < 100000; n *= 6) mostly_idle<<<blocks, 256>>>(trips, (int *)out, n);
    for (int width = 30; width < 2000; width *= 5) {
        some_conflicts<<<2048, 128>>>(out, 700, 700 + width);
        some_meet<<<blocks, 256>>>(trips, 700, 700 + width);
    }
    raise_flag<<<blocks, 256>>>(trips);
}
