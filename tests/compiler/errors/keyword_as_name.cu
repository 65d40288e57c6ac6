__global__ void add(float *data, int n)
{
    float new = 0; // error: 'new' is a keyword
}
