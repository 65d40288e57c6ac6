__global__ void add(float *data, int n)
{
    float sum;
    for (int i = 0; i < n; i++)
        sum += data[i]; // warning: 'sum' is used before it is given a value
    data[0] = sum;
}
