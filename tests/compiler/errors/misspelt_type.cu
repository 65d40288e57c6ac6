__global__ void add(float *data, int n)
{
    flaot x = 0; // error: did you mean 'float'?
}
