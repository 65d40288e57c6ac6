// Half of the threads take one element of each kind.
// expect: passed
__global__ void alternate(float *data, int n)
{
    int i = blockIdx.x * 256 + 2 * threadIdx.x;
    if (threadIdx.x >= 128 || i >= n) return;
    float even = data[i];
    for (int k = 0; k < 20; k++) even = even * 0.5f + 1;
    data[i] = even;
    if (i + 1 >= n) return;
    float odd = data[i + 1];
    for (int k = 0; k < 5; k++) odd = odd * 3 - 1;
    data[i + 1] = odd;
}
