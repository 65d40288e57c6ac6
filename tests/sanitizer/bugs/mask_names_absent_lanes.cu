// Half of the warp skips a vote with a full mask.
// SAYS: for lane 16

__global__ void some(int *data) {
    int votes = 0;
    if (threadIdx.x < 16) votes = __ballot_sync(0xffffffff, 1); // FAULT: bad-mask
    data[threadIdx.x] = votes;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    some<<<1, 32>>>(data);
    cudaDeviceSynchronize();
}
