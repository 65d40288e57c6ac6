// One thread does each piece.
// expect: partial, loses 3
__global__ void add_index(int *data, int first, int count)
{
    if (blockIdx.x + threadIdx.x == 0)
        for (int i = first; i < first + count; i++) data[i] += i;
}
