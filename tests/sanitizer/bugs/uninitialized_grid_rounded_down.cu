// The grid is rounded down, and the host uses a result that no thread wrote.
// SAYS: reads got[i] at index 896
// SAYS: was its size rounded down?
#include <stdio.h>

__global__ void twice(float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = 2.0f * i;
}

int main() {
    const int n = 1000;
    float got[n], *out;
    cudaMalloc(&out, sizeof got);
    twice<<<n / 128, 128>>>(out, n);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) {
        if (got[i] != 2.0f * i) { // FAULT: uninitialized
            printf("wrong at %d\n", i);
            break;
        }
    }
    cudaFree(out);
    return 0;
}
