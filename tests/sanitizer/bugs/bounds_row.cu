// An index passes the end of a row of a shared tile.
// SAYS: uses index 4 of a row or an array whose last index is 3
#include <cstdio>
__global__ void k(int *o) {
    __shared__ int t[4][4];
    int x = threadIdx.x;
    for (int i = 0; i < 4; i++)
        t[i][x] = i * 4 + x;
    __syncthreads();
    o[x] = t[0][x + 1]; // FAULT: out-of-bounds
}
int main() {
    int *d, h[4];
    cudaMalloc(&d, 16);
    k<<<1, 4>>>(d);
    cudaMemcpy(h, d, 16, cudaMemcpyDeviceToHost);
    printf("%d\n", h[3]);
}
