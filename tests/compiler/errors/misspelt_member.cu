__global__ void add(float *data, int n)
{
    int i = threadIdx.X; // error: has no member named 'X'; did you mean 'x'?
}
