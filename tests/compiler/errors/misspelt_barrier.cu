__global__ void add(float *data, int n)
{
    syncthreads(); // error: did you mean '__syncthreads'?
}
