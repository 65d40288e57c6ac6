__device__ int square(int x) { return x * x; }

int main()
{
    return square(2); // error: 'square' is a __device__ function
}
