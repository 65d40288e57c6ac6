// A launch is quicker when the one before it has left its data in L2.
#include "stopwatch.h"

__global__ void scale(float4 *data) {
    float4 &four = data[blockIdx.x * blockDim.x + threadIdx.x];
    four = make_float4(2 * four.x, 2 * four.y, 2 * four.z, 2 * four.w);
}

int main() {
    float4 *data = start<float4>(1 << 20);
    MEASURE(scale<<<512, 256>>>(data));
    MEASURE(scale<<<512, 256>>>(data));
    MEASURE(scale<<<4096, 256>>>(data));
}
