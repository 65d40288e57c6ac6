// Never sets the sum to 0.
// expect: unsafe|wrong
__global__ void add_up(float *total, const float *readings,
                       int n, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum;
    for (int day = 0; day < days; day++)
        sum += readings[day * n + i];
    total[i] = sum;
}
