__global__ void twice(int *a, const int *b)
{
    int i = threadIdx.x;
    int x = b[i];
    x = x * 2;
    a[i] = x;
}
// my notes
