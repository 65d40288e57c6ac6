// The stray index lands in another of the thread's own arrays.
// SAYS: at index 4, but window holds only 4 ints

__global__ void fill(int *out) {
    int window[4], other[4];
    for (int i = 0; i <= 4; i++) {
        other[i % 4] = i;
        window[i] = i; // FAULT: out-of-bounds
    }
    *out = window[*out] + other[*out];
}

int main() {
    int *out;
    cudaMalloc(&out, sizeof(int));
    fill<<<1, 1>>>(out);
    cudaDeviceSynchronize();
}
