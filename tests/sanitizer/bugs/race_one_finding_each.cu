// Each mistake is one finding, however many pairs of lines it makes race.
__global__ void warp_tail(int *out) {
    __shared__ volatile int part[64];
    int t = threadIdx.x;
    part[t] = 1;
    __syncthreads();
    if (t < 32) {
        part[t] += part[t + 32];
        part[t] += part[t + 16]; // FAULT: race
        // SAYS: volatile does not put threads in order
        part[t] += part[t + 8];
        part[t] += part[t + 4];
        part[t] += part[t + 2];
        part[t] += part[t + 1];
    }
    if (t == 0)
        *out = part[0];
}

__global__ void two_tiles(int *out) {
    __shared__ int a[64], b[64];
    a[threadIdx.x] = 1;
    b[threadIdx.x] = 2;
    int x = a[threadIdx.x ^ 1]; // FAULT: race
    int y = b[63 - threadIdx.x];
    out[threadIdx.x] = x + y;
}

__global__ void two_mistakes(int *counts) {
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x % 4;
    int bin = tile[threadIdx.x ^ 1]; // FAULT: race
    counts[bin]++; // FAULT: race
    // SAYS: updates get lost
}

__global__ void append(int *list, int *count) {
    int place = *count;
    list[place] = threadIdx.x;
    *count = place + 1; // FAULT: race
}

__global__ void mask_left_out(float *values) {
    float mine = values[threadIdx.x] + 2;
    mine += __shfl_down_sync(mine, 16, 32); // FAULT: bad-mask
    // SAYS: Is the first argument missing?
    mine += __shfl_down_sync(mine, 8, 32);
    mine += __shfl_down_sync(mine, 4, 32);
    values[threadIdx.x] = mine;
}

int main() {
    int *data;
    cudaMalloc(&data, 64 * sizeof(int));
    cudaMemset(data, 0, 64 * sizeof(int));
    mask_left_out<<<1, 32>>>((float *)data);
    append<<<1, 32>>>(data + 1, data + 63);
    warp_tail<<<1, 64>>>(data);
    two_tiles<<<1, 64>>>(data);
    two_mistakes<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
