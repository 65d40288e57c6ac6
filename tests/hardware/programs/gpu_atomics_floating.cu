// Atomics on doubles and vectors, and a maximum built from atomicCAS.
#include <stdio.h>
#include <stdint.h>

__device__ unsigned short us = 5;
__device__ float2 f2;
__device__ double dd;
__device__ unsigned w, inc;
__device__ float fm = -1;

__device__ float amax(float *a, float v) {
    int *p = (int *)a, o = *p, s;
    do {
        s = o;
        o = atomicCAS(p, s, __float_as_int(fmaxf(v, __int_as_float(s))));
    } while (s != o);
    return __int_as_float(o);
}

__global__ void k() {
    int l = threadIdx.x;
    us = 9;
    atomicAdd(&dd, .5);
    int o = atomicAdd(&w, l);
    unsigned i = atomicInc(&inc, 9);
    amax(&fm, l * .5f);
    __shared__ int s;
    if (!l) s = 0;
    __syncwarp();
    int e = atomicExch(&s, l);
    atomicAdd(&f2, make_float2(1, 2));
    __syncwarp();
    if (l % 10 == 1) printf("%d %g %d %u %g %d %d %g\n", us, dd, o, i, fm, e, s, f2.y);
}

int main() {
    k<<<1, 32>>>();
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
