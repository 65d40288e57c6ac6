__global__ void add(float *data, int n)
{
    int i = 0;
    int i = 1; // error: 'i' is already declared in this scope
}
