// Keeps the shades in shared memory.
// expect: passed
__constant__ float weight[4];
__constant__ float shade[32];

__global__ void paint(float *out, const int *layers,
                      const float *shade_copy, int n)
{
    __shared__ float near[32];
    if (threadIdx.x < 32) near[threadIdx.x] = shade_copy[threadIdx.x];
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0;
    for (int k = 0; k < 4; k++) {
        int colour = layers[k * n + i];
        sum += weight[k] * near[colour];
    }
    out[i] = sum;
}
