float square(float x) { return x * x; }

__global__ void add(float *data, int n)
{
    data[0] = square(2); // error: 'square' is a host function
}
