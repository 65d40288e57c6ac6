// Keeps the classroom GPU busy for more than a million cycles, and keeps changing its memory.
#ifndef N
#define N (1 << 16)
#endif

__global__ void smooth(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < N - 1) out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3 + i;
}

int main() {
    float *a, *b;
    cudaMalloc(&a, N * sizeof(float));
    cudaMalloc(&b, N * sizeof(float));
    cudaMemset(a, 0, N * sizeof(float));
    cudaMemset(b, 0, N * sizeof(float));
    for (int round = 0; round < 28; round++) {
        smooth<<<N / 256, 256>>>(a, b);
        smooth<<<N / 256, 256>>>(b, a);
    }
    cudaDeviceSynchronize();
    return 0;
}
