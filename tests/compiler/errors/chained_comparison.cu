__global__ void add(float *data, int n)
{
    if (0 < n < 4) // warning: comparisons do not chain
        return;
}
