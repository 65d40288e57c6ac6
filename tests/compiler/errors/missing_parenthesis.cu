__global__ void add(float *data, int n)
{
    data[0] = (n + 1 * 2; // error: expected ')' before ';'
}
