__global__ void add(float *data, int n)
{
    float copy[n]; // error: 'n' is not a constant
}
