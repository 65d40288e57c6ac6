// One thread copies the row.
// expect: partial, loses 3
__global__ void distances(double *out, const double *table,
                          int n, int home)
{
    if (blockIdx.x + threadIdx.x == 0)
        for (int c = 0; c < n; c++) out[c] = table[home * n + c];
}
