// A warp's accesses cross the pages of a large array, and read pages that nothing wrote.
#include <assert.h>

__global__ void scatter(double2 *pairs, int stride) {
    double2 pair = pairs[threadIdx.x * stride];
    pairs[threadIdx.x * stride] = make_double2(pair.y + threadIdx.x, pair.x + 1);
}

int main() {
    double2 *pairs;
    cudaMallocManaged(&pairs, 1 << 22);
    cudaMemset(pairs, 0, 1 << 22);
    scatter<<<1, 64>>>(pairs, 4001);
    scatter<<<1, 64>>>(pairs + 4090, 1);
    cudaDeviceSynchronize();
    assert(pairs[63 * 4001].x == 63 && pairs[4100].x == 10 && pairs[4100].y == 1);
}
