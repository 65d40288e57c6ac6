// Keeps the start of the next piece in a variable.
// expect: unsafe|wrong
__device__ int next;
__global__ void add_index(int *data, int first, int count)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x, start = next;
    if (t < count) data[start + t] += start + t;
    if (t == count - 1) next += count;
}
