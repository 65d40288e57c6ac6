// Points at the row first.
// expect: passed
__global__ void distances(double *out, const double *table,
                          int n, int home)
{
    const double *row = table + home * n;
    for (int c = blockIdx.x * 64 + threadIdx.x; c < n; c += gridDim.x * 64) out[c] = __ldg(row + c);
}
