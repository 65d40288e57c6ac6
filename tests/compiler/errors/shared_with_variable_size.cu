__global__ void add(float *data, int n)
{
    __shared__ float tile[n]; // error: 'extern __shared__'
}
