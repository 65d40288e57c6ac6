// Keeps two sums in registers.
// expect: passed
__global__ void add_up(float *total, const float *readings,
                       int n, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0, other = 0;
    for (int day = 0; day < days; day++)
        if (day % 2) sum += readings[day * n + i];
        else other += readings[day * n + i];
    total[i] = sum + other;
}
