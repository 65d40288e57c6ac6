// Pointers run out of a shared and a local array, towards their neighbours.
// SAYS: but first holds only 32 floats
// SAYS: but window holds only 4 floats
// SAYS: another part of the block's shared memory
__device__ void put(float *to, int index) {
    to[index] = 1; // FAULT: out-of-bounds
}

__device__ void clear(float *to, int count) {
    for (int i = 0; i < count; i++)
        to[i] = 0; // FAULT: out-of-bounds
}

__global__ void stray(float *out) {
    __shared__ float first[32], second[32];
    float window[4], rest[4] = {};
    first[threadIdx.x] = 0;
    second[threadIdx.x] = 0;
    __syncthreads();
    put(first, threadIdx.x + 1);
    clear(window, 5);
    out[threadIdx.x] = window[0] + rest[0] + second[threadIdx.x];
}

int main() {
    float *out;
    cudaMalloc(&out, 32 * sizeof(float));
    stray<<<1, 32>>>(out);
}
