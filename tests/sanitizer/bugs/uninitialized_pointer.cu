// The write through the pointer faults, but that is no second mistake.

__global__ void fill() {
    int *data;
    data[threadIdx.x] = 1; // FAULT: uninitialized
}

int main() {
    fill<<<1, 32>>>();
    cudaDeviceSynchronize();
}
