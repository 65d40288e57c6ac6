__global__ void add(float *data, int n)
{
    data[0] = data * 2; // error: such as 'data[i]'
}
