__global__ void add(float *data, int n)
{
    for (int i = 0; i < n; i++) {}
    data[i] = 0; // error: the one on line 3 ended with its block or loop
}
