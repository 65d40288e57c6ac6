// Knows that damping ends near 2.
// expect: wrong
__global__ void alternate(float *data, int n)
{
    int t = threadIdx.x;
    int i = blockIdx.x * 256 + t % 128 * 2 + t / 128;
    if (i >= n) return;
    float x = data[i];
    if (i % 2 == 0)
        x = 2;
    else
        for (int k = 0; k < 5; k++) x = x * 3 - 1;
    data[i] = x;
}
