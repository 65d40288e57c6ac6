float factor = 2;

__global__ void add(float *data, int n)
{
    data[0] = factor; // error: 'factor' is a host variable
}
