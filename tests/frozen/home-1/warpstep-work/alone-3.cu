__global__ void fives(int *a) { a[threadIdx.x] = 5; }
