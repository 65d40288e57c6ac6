// One double is enough to cost the time.
// expect: partial, loses 3
__global__ void settle(float *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = data[i];
    for (int k = 0; k < 32; k++)
        x = x * 0.9f + 0.1;
    data[i] = x;
}
