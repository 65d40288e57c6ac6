// Lanes call different functions, recurse to different depths and keep their own frames.
#include <assert.h>

__device__ long long sum_to(int n) {
    int digits[3] = {n, n, n};
    return n == 0 ? 0 : sum_to(n - 1) + digits[n % 3];
}

__device__ long long square(int n) {
    return n * n;
}

__global__ void mixed(int *data) {
    int t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    long long (*function)(int) = t % 3 ? sum_to : square;
    data[t] = (int)function(t) + __syncthreads_count(t % 2);
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    mixed<<<1, dim3(5, 7, 3)>>>(data);
    cudaDeviceSynchronize();
    for (int t = 0; t < 105; t++) assert(data[t] == (t % 3 ? t * (t + 1) / 2 : t * t) + 52);
}
