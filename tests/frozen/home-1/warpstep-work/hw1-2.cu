__global__ void twos(int *a) { a[threadIdx.x] = 2; }
