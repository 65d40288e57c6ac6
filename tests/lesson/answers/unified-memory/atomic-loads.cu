// Reads the column through atomics.
// expect: partial, loses 3
__global__ void distances(double *out, const double *table,
                          int n, int home)
{
    int city = blockIdx.x * blockDim.x + threadIdx.x;
    if (city < n)
        out[city] = atomicAdd((double *)&table[city * n + home], 0.0);
}
