// Every way of putting the work of two streams, or of a stream and the host, in order.
__global__ void step(int *data) { data[threadIdx.x]++; }
__global__ void step_apart(int *data, int parity) { data[2 * threadIdx.x + parity]++; }
__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void mark(int *found) { *found = 1; }
__global__ void raise(volatile int *flag) { *flag = 1; }
__global__ void await(volatile int *flag) { while (!*flag); }

volatile bool is_called;
void call(void *data) { is_called = ++*(int *)data; }

int main()
{
    int *data, *flags, total[32];
    cudaStream_t one, two;
    cudaEvent_t event;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    cudaMallocHost(&flags, 2 * sizeof(int));
    flags[0] = flags[1] = 0;
    cudaStreamCreate(&one);
    cudaStreamCreate(&two);
    cudaEventCreate(&event);

    for (int way = 0; way < 12; way++) {
        step<<<1, 32, 0, one>>>(data);
        cudaEventRecord(event, one);
        switch (way) {
        case 0: cudaStreamWaitEvent(two, event); break;
        case 1: cudaEventSynchronize(event); break;
        case 2: cudaStreamSynchronize(one); break;
        case 3: cudaDeviceSynchronize(); break;
        case 4: while (cudaEventQuery(event)); break;
        case 5: while (cudaStreamQuery(one)); break;
        case 6: while (cudaStreamQuery(0)); break;
        case 7: cudaEventRecord(event, 0); break;
        case 8: cudaMemcpyAsync(total, data, 4, cudaMemcpyDeviceToHost, one); break;
        case 9:
            cudaLaunchHostFunc(one, call, data + 1);
            while (!is_called);
            break;
        case 10:
            raise<<<1, 1, 0, one>>>(flags);
            while (!*(volatile int *)flags);
            break;
        case 11:
            raise<<<1, 1, 0, one>>>(flags + 1);
            await<<<1, 1, 0, two>>>(flags + 1);
            break;
        }
        data[200]++; // No kernel touches this one.
        if (way != 0 && way != 7 && way != 11)
            data[2]++;
        step<<<1, 32, 0, two>>>(data);
        cudaStreamSynchronize(two);
    }
    for (int i = 0; i < 2; i++) {
        step_apart<<<1, 32, 0, i ? one : two>>>(data + 64, i);
        count<<<1, 32, 0, i ? one : two>>>(data + 128);
        mark<<<1, 1, 0, i ? one : two>>>(data + 129);
        cudaMemsetAsync(data + 130, 1, sizeof(int), i ? one : two);
    }
    // Two chunks with a halo: both copies bring elements 12 to 19.
    int *chunks, *input;
    cudaMalloc(&chunks, 32 * sizeof(int));
    cudaMallocHost(&input, 32 * sizeof(int));
    for (int i = 0; i < 32; i++)
        input[i] = i + 1;
    cudaMemcpyAsync(chunks, input, 20 * sizeof(int), cudaMemcpyHostToDevice, one);
    cudaMemcpyAsync(chunks + 12, input + 12, 20 * sizeof(int), cudaMemcpyHostToDevice, two);
    cudaMemcpy(total, data, sizeof total, cudaMemcpyDeviceToHost);
    assert(total[0] == 24);
}
