__global__ void add(float *data, int n)
{
    data[0] = rand(); // error: 'rand' is a host function
}
