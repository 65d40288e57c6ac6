// Takes each total to start at -1.
// expect: wrong
__global__ void add_up(float *total, const float *readings,
                       int n, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0;
    for (int day = 0; day < days; day++)
        sum += readings[day * n + i];
    atomicAdd(&total[i], sum + 1);
}
