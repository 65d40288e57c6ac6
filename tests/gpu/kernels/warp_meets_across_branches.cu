// Lanes meet in shuffles that stand in different branches, and in groups of their own.
#include <assert.h>

__global__ void meet(int *data) {
    __shared__ int tile[32];
    int lane = threadIdx.x, other;
    if (lane % 2) other = __shfl_xor_sync(0xffffffff, lane, 1);
    else other = __shfl_xor_sync(0xffffffff, 100 + lane, 1);
    tile[lane] = other;
    __syncwarp(lane < 16 ? 0x0000ffff : 0xffff0000);
    data[lane] = tile[lane ^ 8];
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    meet<<<1, 32>>>(data);
    cudaDeviceSynchronize();
    assert(data[8] == 1 && data[9] == 100 && data[31] == 122);
}
