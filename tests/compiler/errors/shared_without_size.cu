__global__ void add(float *data, int n)
{
    __shared__ float tile[]; // error: write 'extern __shared__'
}
