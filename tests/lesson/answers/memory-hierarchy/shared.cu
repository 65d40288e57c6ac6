// Keeps the sum in shared memory.
// expect: partial, loses 3
__global__ void add_up(float *total, const float *readings,
                       int n, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    __shared__ volatile float sums[32];
    volatile float &sum = sums[threadIdx.x];
    sum = 0;
    for (int day = 0; day < days; day++)
        sum += readings[day * n + i];
    total[i] = sum;
}
