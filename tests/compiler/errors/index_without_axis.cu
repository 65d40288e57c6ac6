__global__ void add(float *data, int n)
{
    data[threadIdx] = 0; // error: did you mean 'threadIdx.x'?
}
