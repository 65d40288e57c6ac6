// stderr: __trap() is called
#include "expect.h"

__global__ void stop() { __trap(); }

int main() {
    stop<<<1, 1>>>();
    EXPECT(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
}
