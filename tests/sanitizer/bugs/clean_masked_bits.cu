// The unwritten bits are masked away, so nothing is wrong.
#include <cstdio>
__global__ void k(unsigned *f) {
    *f |= 1;
    *f &= 1;
}
int main() {
    unsigned *d, h;
    cudaMalloc(&d, 4);
    k<<<1, 1>>>(d);
    cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
    printf("%u\n", h);
}
