// A thread's accumulators are never set to 0.
// SAYS: A local variable does not start as zero
#include <stdio.h>

__global__ void row_sums(const float *cells, float *out, int width) {
    float sums[4];
    for (int k = 0; k < width; k++)
        for (int row = 0; row < 4; row++)
            sums[row] += cells[row * width + k]; // FAULT: uninitialized
    for (int row = 0; row < 4; row++)
        out[row] = sums[row];
}

int main() {
    float *cells, *out;
    cudaMallocManaged(&cells, 64 * sizeof(float));
    cudaMallocManaged(&out, 4 * sizeof(float));
    for (int i = 0; i < 64; i++)
        cells[i] = 1;
    row_sums<<<1, 1>>>(cells, out, 16);
    cudaDeviceSynchronize();
    printf("%g\n", out[0]);
    return 0;
}
