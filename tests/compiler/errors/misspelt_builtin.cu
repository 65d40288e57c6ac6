__global__ void add(float *data, int n)
{
    int i = threadidx.x; // error: did you mean 'threadIdx'?
}
