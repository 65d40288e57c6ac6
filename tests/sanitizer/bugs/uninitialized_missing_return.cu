// A function ends without its result. That matters only where the caller uses it.
// SAYS: 'sign' can reach its end on line 9 without returning a value
// SAYS: reaches the end of sign without returning a value
#include <stdio.h>

__device__ int sign(int x) {
    if (x > 5)
        return 1;
} // FAULT: uninitialized

int report(int x) {
    if (x < 0)
        return -1;
    printf("%d\n", x);
}

__global__ void signs(int *out) { out[threadIdx.x] = sign(threadIdx.x); }

int main() {
    int *out, got[8];
    cudaMalloc(&out, sizeof got);
    signs<<<1, 8>>>(out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    report(got[0]);
}
