__global__ void add(float *data, int n)
{
    __shared__ int total = 0; // error: a __shared__ variable cannot have an initial value
}
