// Adds each reading through an atomic.
// expect: partial, loses 3
__global__ void add_up(float *total, const float *readings,
                       int n, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    total[i] = 0;
    for (int day = 0; day < days; day++)
        atomicAdd(&total[i], readings[day * n + i]);
}
