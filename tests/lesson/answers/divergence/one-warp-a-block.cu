// One warp takes the even elements and then the odd: its lanes are full.
// expect: passed
__global__ void alternate(float *data, int n)
{
    if (threadIdx.x >= 32) return;
    for (int t = threadIdx.x; t < 256; t += 32) {
        int i = blockIdx.x * 256 + t % 128 * 2 + t / 128;
        if (i >= n) continue;
        float x = data[i];
        if (i % 2 == 0)
            for (int k = 0; k < 20; k++) x = x * 0.5f + 1;
        else
            for (int k = 0; k < 5; k++) x = x * 3 - 1;
        data[i] = x;
    }
}
