// Every lane runs both loops, and keeps one result.
// expect: partial, loses 3
__global__ void alternate(float *data, int n)
{
    int i = blockIdx.x * 256 + threadIdx.x;
    if (i >= n) return;
    float even = data[i], odd = even;
    for (int k = 0; k < 20; k++) even = even * 0.5f + 1;
    for (int k = 0; k < 5; k++) odd = odd * 3 - 1;
    data[i] = i % 2 ? odd : even;
}
