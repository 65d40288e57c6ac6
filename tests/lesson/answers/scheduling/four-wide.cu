// Loads four neighbours at once.
// expect: passed
__global__ void scale(float *out, const float *in, int n)
{
    for (int i = threadIdx.x; i < n / 4; i += 32) {
        float4 v = ((const float4 *)in)[i];
        ((float4 *)out)[i] = make_float4(2 * v.x + 1, 2 * v.y + 1, 2 * v.z + 1, 2 * v.w + 1);
    }
    int last = n / 4 * 4 + threadIdx.x;
    if (last < n) out[last] = 2 * in[last] + 1;
}
