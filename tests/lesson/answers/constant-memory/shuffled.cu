// Keeps a shade in each lane.
// expect: passed
__constant__ float weight[4];
__constant__ float shade[32];

__global__ void paint(float *out, const int *layers,
                      const float *shade_copy, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float own = shade_copy[threadIdx.x % 32], sum = 0;
    for (int k = 0; k < 4; k++) sum += weight[k] * __shfl_sync(~0u, own, i < n ? layers[k * n + i] : 0);
    if (i < n) out[i] = sum;
}
