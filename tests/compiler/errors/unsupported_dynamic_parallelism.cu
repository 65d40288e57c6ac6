__global__ void add(float *data, int n)
{
    add<<<1, 1>>>(data, n - 1); // error: (dynamic parallelism) is not supported
}
