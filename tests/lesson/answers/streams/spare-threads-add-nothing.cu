// Spare threads still touch the next piece.
// expect: unsafe|wrong|fault
__global__ void add_index(int *data, int first, int count)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    data[first + t] += t < count ? first + t : 0;
}
