// Each variable is read before it has a value, on one side or the other.
#include <stdio.h>

struct Total {
    float sum;
    int count;
    __host__ __device__ Total() : count(0) {}
};

__global__ void locals(float *out, int n, int unset) {
    float sum;
    for (int i = 0; i < n; i++)
        sum += i; // FAULT: uninitialized
    out[0] = sum;
    float edge;
    if (threadIdx.x > 0)
        edge = 1;
    out[1] = 2 * edge; // FAULT: uninitialized
    Total total;
    out[2] = total.sum + total.count; // FAULT: uninitialized
    for (int round = 0; round < 2; round++) {
        int fresh;
        if (round == 0)
            fresh = 1;
        out[3] = fresh + 1; // FAULT: uninitialized
    }
}

static int twice(int x, int depth) { return depth ? twice(x, depth - 1) : 2 * x; }

int main(int argc, char **) {
    float *out;
    cudaMalloc(&out, 4 * sizeof *out);
    int width, errors, counts[4], passed;
    if (argc > 1)
        width = passed = 1;
    locals<<<1, 1>>>(out, 4, width); // FAULT: uninitialized
    for (int i = 0; i < 4; i++) {
        errors += i;  // FAULT: uninitialized
        counts[i]++; // FAULT: uninitialized
    }
    printf("%d %d\n", errors, counts[1]);
    if (twice(passed, 3) > 2) // FAULT: uninitialized
        puts("large");
}
