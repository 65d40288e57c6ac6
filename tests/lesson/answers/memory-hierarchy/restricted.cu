// Leaves it to the compiler, which still stores the 0.
// expect: partial, loses 3
__global__ void add_up(float *__restrict__ total, const float *__restrict__ readings,
                       int n, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    total[i] = 0;
    for (int day = 0; day < days; day++)
        total[i] += readings[day * n + i];
}
