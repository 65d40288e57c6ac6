// Only a fence, a flag and a look at that flag put two streams in order.
__global__ void append(int *list, int *count) { list[atomicAdd(count, 1) % 32] = 5; }
__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void fill_volatile(volatile int *to) { to[threadIdx.x] = 7; }
__global__ void copy_volatile(int *to, volatile int *from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void produce(int *data, int *flag, int way) {
    if (way != 2)
        *data = 10 + way;
    if (way != 1)
        __threadfence();
    atomicExch(flag, 1);
    if (way == 2)
        *data = 10 + way;
}
__global__ void consume(int *data, int *flag) {
    while (atomicAdd(flag, 0) == 0);
    data[1] = data[0];
}

int main() {
    int *a, *b, *flags;
    cudaStream_t one, two;
    cudaMalloc(&a, 128), cudaMalloc(&b, 128), cudaMalloc(&flags, 128);
    cudaMemset(a, 0, 128), cudaMemset(flags, 0, 128);
    cudaStreamCreate(&one), cudaStreamCreate(&two);

    append<<<1, 32, 0, one>>>(a, flags + 3);
    copy<<<1, 32, 0, two>>>(b, a); // FAULT: race
    cudaDeviceSynchronize();

    fill_volatile<<<1, 32, 0, one>>>(a);
    copy_volatile<<<1, 32, 0, two>>>(b, a); // FAULT: race
    cudaDeviceSynchronize();

    produce<<<1, 1, 0, one>>>(a, flags, 0);
    consume<<<1, 1, 0, two>>>(a, flags);
    cudaDeviceSynchronize();

    produce<<<1, 1, 0, one>>>(a, flags + 1, 1);
    consume<<<1, 1, 0, two>>>(a, flags + 1); // FAULT: race
    // SAYS: is a __threadfence() missing before the flag is raised
    cudaDeviceSynchronize();

    produce<<<1, 1, 0, one>>>(a, flags + 2, 2);
    consume<<<1, 1, 0, two>>>(a, flags + 2); // FAULT: race
    cudaDeviceSynchronize();

    cudaMemsetAsync(flags + 3, 0, sizeof(int), one);
    append<<<1, 32, 0, two>>>(a, flags + 3); // FAULT: race
    cudaDeviceSynchronize();
}
