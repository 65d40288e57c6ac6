__global__ void add(float *data, int n)
{
    __shared__ tile[32]; // error: 'tile' needs a type before it
}
