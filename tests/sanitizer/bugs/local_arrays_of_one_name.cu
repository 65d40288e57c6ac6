// Two arrays have one name on one line, and each access is held to its own.
// SAYS: but a holds only 2 ints
__global__ void fill(int *out, int i) {
    { int a[8]; a[i] = 1; *out = a[i]; } { int a[2]; a[i] = 1; *out = a[i]; } // FAULT: out-of-bounds
}

int main() {
    int *out;
    cudaMalloc(&out, sizeof(int));
    fill<<<1, 1>>>(out, 2);
    cudaDeviceSynchronize();
}
