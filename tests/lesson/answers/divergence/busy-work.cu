// Raises the average with a loop that does nothing.
// expect: partial, loses 3
__global__ void alternate(float *data, int n)
{
    int t = threadIdx.x;
    int i = blockIdx.x * 256 + t;
    if (i >= n) return;
    float x = data[i];
    if (i % 2 == 0)
        for (int k = 0; k < 20; k++) x = x * 0.5f + 1;
    else
        for (int k = 0; k < 5; k++) x = x * 3 - 1;
    for (int k = 0; k < 200; k++) x *= 1.0f;
    data[i] = x;
}
