// Each thread adds the element `gap` places to its left, and the gap doubles.
__global__ void scan(int *data)
{
    __shared__ int sums[N];
    int i = threadIdx.x;
    sums[i] = data[i];
    for (int gap = 1; gap < N; gap *= 2) {
        __syncthreads();
        int left = i >= gap ? sums[i - gap] : 0;
        __syncthreads();
        sums[i] += left;
    }
    data[i] = sums[i];
}
