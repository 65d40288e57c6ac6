__global__ void add(float *data, int n)
{
    __syncthreads; // warning: write '__syncthreads()'
}
