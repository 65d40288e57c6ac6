__constant__ float mask[4];

__global__ void add(float *data, int n)
{
    mask[0] = 1; // error: 'mask' is __constant__
}
