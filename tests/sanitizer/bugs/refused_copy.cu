// A copy is refused. What it would have filled is no second finding.
// SAYS: cudaMemcpy failed with cudaErrorInvalidValue, which the program ignored
#include <stdio.h>

int main() {
    int *data, got[8];
    cudaMalloc(&data, 8);
    cudaMemcpy(got, data, sizeof got, cudaMemcpyDeviceToHost); // FAULT: refused-call
    printf("%d\n", got[0]);
}
