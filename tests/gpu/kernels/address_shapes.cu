// Loads that share one address register: under masks, backwards, and after the register changes.
#include <assert.h>

__global__ void shapes(int *data, int n) {
    __shared__ int tile[256];
    int t = threadIdx.x;
    for (int i = t; i < 256; i += blockDim.x) tile[i] = i;
    __syncthreads();
    const int *at = &tile[n - t];
    int sum = at[0] + at[8] + tile[t / 8] + tile[t / 8 + 1];
    if (t % 5 == 0) sum += at[16];
    at = &tile[*at];
    for (int k = 0; k < t % 3; k++) {
        sum += at[1] + at[2];
        at += t % 7;
    }
    data[t] = sum;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 48 * sizeof(int));
    shapes<<<1, 48>>>(data, 100);
    cudaDeviceSynchronize();
    for (int t = 0; t < 48; t++) {
        int sum = 2 * (100 - t) + 8 + 2 * (t / 8) + 1 + (t % 5 ? 0 : 116 - t);
        for (int k = 0; k < t % 3; k++) sum += 2 * (100 - t + k * (t % 7)) + 3;
        assert(data[t] == sum);
    }
}
