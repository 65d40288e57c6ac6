__global__ void grow(void **to)
{
    cudaMalloc(to, 4); // error: (dynamic parallelism) is not supported
}
