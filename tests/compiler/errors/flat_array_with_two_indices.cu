__global__ void add(float *data, int n)
{
    data[1][2] = 0; // error: a flat array takes one index
}
