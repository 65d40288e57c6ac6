// Takes four pixels a thread.
// expect: passed
__global__ void brighten(float *image, int n)
{
    int i = (blockIdx.y * gridDim.x + blockIdx.x) * 256 + threadIdx.y * 16 + threadIdx.x;
    if (i >= n * n / 4) return;
    float4 v = ((float4 *)image)[i];
    float add = i * 4 / n + 1;
    ((float4 *)image)[i] = make_float4(v.x + add, v.y + add, v.z + add, v.w + add);
}
