// A neighbour's write to another byte of the word does not hide a race.
template <class T> __global__ void rotate(T *data) {
    int t = threadIdx.x;
    data[t] = t;                       // FAULT: race
    data[64 + t] = data[(t ^ 32) & ~1]; // FAULT: race
}
__global__ void first_bytes(char *data) {
    if (threadIdx.x == 0) data[0] = 1;        // FAULT: race
    if (threadIdx.x == 1) data[1] = 1;
    if (threadIdx.x == 32) data[4] = data[0]; // FAULT: race
}

int main() {
    short *data;
    cudaMalloc(&data, 256), cudaMemset(data, 0, 256);
    rotate<<<1, 64>>>(data);
    first_bytes<<<1, 64>>>((char *)data);
    cudaDeviceSynchronize();
}
