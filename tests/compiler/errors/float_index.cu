__global__ void add(float *data, int n)
{
    data[n / 2.0] = 0; // error: an index must be an integer
}
