// Moves the pointer to its piece.
// expect: passed
__global__ void add_index(int *data, int first, int count)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x, *piece = data + first;
    if (t >= count) return;
    atomicAdd(&piece[t], first + t);
}
