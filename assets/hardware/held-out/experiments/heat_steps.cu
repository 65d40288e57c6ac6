// Spreads heat along a ring in shared memory, with two barriers a step or with two buffers and one.
#define STEPS 200

__global__ void two_barriers(float *data)
{
    __shared__ float ring[1024];
    int t = threadIdx.x, last = blockDim.x - 1;
    ring[t] = data[t];
    for (int s = 0; s < STEPS; s++) {
        __syncthreads();
        float next = 0.5f * ring[t] + 0.25f * (ring[(t + 1) & last] + ring[(t - 1) & last]);
        __syncthreads();
        ring[t] = next;
    }
    data[1024 + blockIdx.x * blockDim.x + t] = ring[t];
}

__global__ void two_buffers(float *data)
{
    __shared__ float rings[2][1024];
    int t = threadIdx.x, last = blockDim.x - 1;
    rings[0][t] = data[t];
    for (int s = 0; s < STEPS; s++) {
        __syncthreads();
        const float *ring = rings[s % 2];
        rings[1 - s % 2][t] =
            0.5f * ring[t] + 0.25f * (ring[(t + 1) & last] + ring[(t - 1) & last]);
    }
    data[1024 + blockIdx.x * blockDim.x + t] = rings[0][t];
}

int main()
{
    float *data;
    cudaMalloc(&data, 9 * 1024 * sizeof(float));
    cudaMemset(data, 0, 9 * 1024 * sizeof(float));
    for (int threads = 64; threads <= 1024; threads *= 16) {
        two_barriers<<<8, threads>>>(data);
        two_buffers<<<8, threads>>>(data);
    }
    return cudaDeviceSynchronize();
}
