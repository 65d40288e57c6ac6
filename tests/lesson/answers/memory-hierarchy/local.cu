// Keeps the sum in local memory.
// expect: partial, loses 3
__global__ void add_up(float *total, const float *readings,
                       int n, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sums[8] = {0};
    float &sum = sums[i % 8];
    for (int day = 0; day < days; day++)
        sum += readings[day * n + i];
    total[i] = sum;
}
