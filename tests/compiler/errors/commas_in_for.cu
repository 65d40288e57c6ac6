__global__ void add(float *data, int n)
{
    for (int i = 0, i < n, i++) {} // error: separated by ';'
}
