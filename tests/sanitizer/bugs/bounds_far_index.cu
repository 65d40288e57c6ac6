// An index jumps over the unused bytes beside a variable, and lands in the next.
// SAYS: uses index 300 of a row or an array whose last index is 3
// SAYS: leads out of the variable that its pointer is in
// SAYS: the host uses index 300
__host__ __device__ void touch(int *to) { to[0]++; }

__device__ void put(int *to, size_t index, int value) {
    to[index] = value + 1; // FAULT: out-of-bounds
}

__global__ void local() {
    int small[4] = {}, large[400] = {};
    touch(large);
    put(small, 300, 2);
}

__global__ void shared(int index) {
    __shared__ int first[64];
    __shared__ int second[400];
    int *both[] = {first, second};
    for (int *tile : both)
        tile[index] = 1;
}

int main() {
    local<<<1, 1>>>();
    shared<<<1, 1>>>(200);
    cudaDeviceSynchronize();
    int small[4] = {}, large[400] = {}, *pointer = small;
    touch(large);
    pointer[300] = 1; // FAULT: out-of-bounds
}
