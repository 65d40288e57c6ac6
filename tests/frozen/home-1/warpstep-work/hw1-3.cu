__global__ void threes(int *a) { a[threadIdx.x] = 1; }
