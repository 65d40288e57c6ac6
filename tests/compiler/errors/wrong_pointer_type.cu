__global__ void add(float *data, int n) {}

int main()
{
    int *data = 0;
    add<<<1, 32>>>(data, 1); // error: argument 1 of 'add' must be 'float *', not 'int *'
}
