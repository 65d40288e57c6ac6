#include <cstdio>

__global__ void column(float *out)
{
    __shared__ float tile[32][32];
    int i = threadIdx.x % 32;
    tile[i][0] = i;
    __syncthreads();
    out[(blockIdx.x * blockDim.x + threadIdx.x) * 8] = tile[0][0] + i;
}

int main()
{
    float *out, second;
    cudaMalloc(&out, 8 * 256 * sizeof(float));
    column<<<4, 64>>>(out);
    cudaMemcpy(&second, out + 8, sizeof second, cudaMemcpyDeviceToHost);
    printf("the second is %g\n", second);
}
