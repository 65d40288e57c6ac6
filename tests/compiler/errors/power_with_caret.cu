__global__ void add(float *data, int n)
{
    data[0] = data[0] ^ 2; // error: powf()
}
