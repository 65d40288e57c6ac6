// One thread adds up everything.
// expect: partial, loses 3
__global__ void add_up(float *total, const float *readings,
                       int n, int days)
{
    if (blockIdx.x + threadIdx.x > 0) return;
    for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int day = 0; day < days; day++)
        sum += readings[day * n + i];
    total[i] = sum;
    }
}
