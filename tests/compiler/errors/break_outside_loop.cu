__global__ void add(float *data, int n)
{
    if (n == 0)
        break; // error: to end this thread, use 'return'
}
