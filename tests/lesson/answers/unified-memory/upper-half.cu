// Still reads half of the column.
// expect: partial, loses 3
__global__ void distances(double *out, const double *table,
                          int n, int home)
{
    int city = blockIdx.x * blockDim.x + threadIdx.x;
    if (city < n)
        out[city] = table[min(city, home) * n + max(city, home)];
}
