__global__ void add(float *data, int n)
{
    threadIdx.x = 0; // error: 'threadIdx.x' is set by the GPU
}
