__host__ __device__ int checked(int n)
{
    return n < 0 ? throw n : n; // error: GPU code cannot throw exceptions
}
__global__ void fill(int *out) { *out = checked(*out); }
