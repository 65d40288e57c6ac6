// On a GPU, __powf is exp2(y * log2(x)) in float. Recorded on an H100.
#include <stdio.h>

__global__ void both(float x, float y, float *out) {
    out[0] = powf(x, y);
    out[1] = __powf(x, y);
}

int main() {
    float *device, host[2];
    cudaMalloc(&device, sizeof host);
    int differ = 0;
    for (int k = 0; k < 20; k++) {
        both<<<1, 1>>>(5000.5f + 37 * k, 3.0f, device);
        cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
        differ += host[0] != host[1];
    }
    printf("the fast form loses accuracy: %s\n", differ ? "yes" : "no");
}
