__global__ void add(float *data, int n)
{
    if (n = 0) // warning: to compare, write '=='
        return;
}
