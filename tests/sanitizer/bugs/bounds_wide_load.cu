// The last float4 runs 8 bytes past 6 floats. No sizeof is missing.
// SAYS: last few elements be taken one by one
// SAYS: A real GPU would probably let this access pass
#include <stdio.h>

__global__ void copy4(float *from, float *to, int count) {
    int first = 4 * threadIdx.x;
    if (first < count) {
        float4 quad = reinterpret_cast<float4 *>(&from[first])[0]; // FAULT: out-of-bounds
        to[threadIdx.x] = quad.x + quad.y + quad.z + quad.w;
    }
}

int main() {
    const int count = 6;
    float *from, *to;
    cudaMalloc(&from, count * sizeof(float));
    cudaMalloc(&to, count * sizeof(float));
    cudaMemset(from, 0, count * sizeof(float));
    copy4<<<1, 8>>>(from, to, count);
    cudaDeviceSynchronize();
    printf("done\n");
}
