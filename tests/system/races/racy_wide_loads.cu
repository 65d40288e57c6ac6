// Structs are read whole, while their owners write one member.
#include "common.h"

__global__ void follow(int4 *points) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int4 before = points[i];                            // race
    points[i + 32].y = before.x + before.y + before.z + before.w + 1; // race
}

int main() {
    follow<<<16, 32>>>((int4 *)begin());
    end(4 * 32 * 17, [](int i) { return i % 4 == 1 ? i / 128 : 0; });
}
