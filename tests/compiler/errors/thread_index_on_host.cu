void add(float *data)
{
    data[threadIdx.x] = 0; // error: exists only on the GPU
}
