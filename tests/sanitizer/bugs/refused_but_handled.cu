// The program tries a size, and falls back on a smaller one.
// SAYS: part of this run was not checked
__global__ void nothing() {}

int main() {
    nothing<<<1, 2048>>>();
    if (cudaGetLastError() != cudaSuccess)
        nothing<<<2, 1024>>>();
}
