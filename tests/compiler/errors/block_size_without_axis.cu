__global__ void add(float *data, int n)
{
    int i = blockIdx.x * blockDim + threadIdx.x; // error: did you mean 'blockDim.x'?
}
