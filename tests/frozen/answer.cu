__global__ void set(int *a) { a[threadIdx.x] = 1; }
