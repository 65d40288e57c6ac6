// Testing a volatile word is not waiting for it.
__global__ void set(int *to, int value) { to[threadIdx.x] = value; }
__global__ void set_volatile(volatile int *to) { to[threadIdx.x] = 7; }
__global__ void test(volatile int *from, int *errors) { if (*from != 42) *errors = 1; }
__global__ void scan(volatile int *all, int *errors) {
    all[blockIdx.x] = 42; // FAULT: race
    for (int i = 0; i < gridDim.x; i++)
        if (all[i] != 42) { // FAULT: race
            errors[blockIdx.x] = 1;
            break;
        }
}

int main() {
    int *data, *errors, failures = 0;
    cudaStream_t one, two;
    cudaMallocHost(&data, 128), cudaMalloc(&errors, 128), memset(data, 0, 128);
    cudaStreamCreate(&one), cudaStreamCreate(&two);
    volatile int *seen = data;

    set<<<1, 1>>>(data, 42);
    if (*seen != 42) failures++; // FAULT: race
    // SAYS: is a cudaDeviceSynchronize() missing
    cudaDeviceSynchronize();

    for (int round = 0; round < 3; round++) {
        set<<<1, 1>>>(data, round);
        if (*seen != round) failures++; // FAULT: race
    }
    cudaDeviceSynchronize();

    set_volatile<<<1, 32>>>(data);
    for (int i = 0; i < 32; i++)
        if (seen[i] != 7) break; // FAULT: race
    cudaDeviceSynchronize();

    set<<<1, 1, 0, one>>>(data, 42);
    test<<<1, 1, 0, two>>>(data, errors); // FAULT: race
    cudaDeviceSynchronize();

    scan<<<2, 1>>>(data, errors);
    cudaDeviceSynchronize();
}
