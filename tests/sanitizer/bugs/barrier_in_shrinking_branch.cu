// The threads that skip the barrier touch no memory afterwards, but they do carry on.
// SAYS: carries on to line 14

__global__ void sum(int *total) {
    __shared__ int part[64];
    int t = threadIdx.x;
    part[t] = t;
    __syncthreads();
    for (int stride = 32; stride > 0; stride /= 2)
        if (t < stride) {
            part[t] += part[t + stride];
            __syncthreads(); // FAULT: barrier
        }
    if (t == 0) *total = part[0];
}

int main() {
    int *total;
    cudaMalloc(&total, sizeof(int));
    sum<<<1, 64>>>(total);
    cudaDeviceSynchronize();
}
