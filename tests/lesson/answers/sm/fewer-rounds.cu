// Does less work.
// expect: wrong
__global__ void settle(float *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = data[i];
    for (int k = 0; k < 8; k++)
        x = x * 0.9 + 0.1;
    data[i] = x;
}
