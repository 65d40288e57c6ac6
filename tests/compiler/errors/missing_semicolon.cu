__global__ void add(float *data, int n)
{
    int i = threadIdx.x // error: expected ';' before 'data'
    data[i] = 0;
}
