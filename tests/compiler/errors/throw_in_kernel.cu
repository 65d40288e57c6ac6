__global__ void check(int n)
{
    if (n < 0)
        throw n; // error: GPU code cannot throw exceptions
}
