__global__ void add(float *data, int n)
{
    return n; // error: the kernel 'add' cannot return a value
}
