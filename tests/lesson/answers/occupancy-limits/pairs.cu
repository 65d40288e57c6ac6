// Compares the digits in registers.
// expect: passed
__global__ void commonest(int *out, const int *digits, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, most = 0, own[6];
    if (i >= n) return;
    for (int k = 0; k < 6; k++) own[k] = digits[k * n + i];
    for (int k = 0; k < 6; k++) {
        int alike = 0;
        for (int j = 0; j < 6; j++) alike += own[j] == own[k];
        most = max(most, alike);
    }
    out[i] = most;
}
