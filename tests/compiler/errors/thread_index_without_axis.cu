__global__ void add(float *data, int n)
{
    int i = threadIdx; // error: did you mean 'threadIdx.x'?
}
