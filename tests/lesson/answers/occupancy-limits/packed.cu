// Packs the counts into one long register.
// expect: passed
__global__ void commonest(int *out, const int *digits, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, most = 0;
    if (i >= n) return;
    unsigned long long counts = 0;
    for (int k = 0; k < 6; k++) {
        int shift = 4 * digits[k * n + i];
        counts += 1ull << shift;
        most = max(most, (int)(counts >> shift & 15));
    }
    out[i] = most;
}
