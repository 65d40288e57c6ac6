__global__ void add(float *data, int n)
{
    atomicAdd(data[0], 1.0f); // error: did you mean '&data[0]'?
}
