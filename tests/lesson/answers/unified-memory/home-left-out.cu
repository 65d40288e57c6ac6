// Takes `out` to be cleared.
// expect: wrong
__global__ void distances(double *out, const double *table,
                          int n, int home)
{
    int city = blockIdx.x * blockDim.x + threadIdx.x;
    if (city < n && city != home)
        out[city] = table[home * n + city];
}
