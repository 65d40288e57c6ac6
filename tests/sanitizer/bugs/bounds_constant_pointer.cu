// A pointer runs over a constant. The two fill constant memory exactly, which is allowed.
// SAYS: but mask holds only 4 floats
// SAYS: Real hardware would probably let this access pass
__constant__ float mask[4], rest[16380];

__device__ float total(const float *values, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i]; // FAULT: out-of-bounds
    return sum;
}

__global__ void weigh(float *out) { *out = total(mask, 5) + total(rest, 4); }

int main() {
    float *out;
    cudaMalloc(&out, sizeof(float));
    weigh<<<1, 1>>>(out);
    cudaDeviceSynchronize();
}
