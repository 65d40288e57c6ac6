#include "expect.h"

int main() {
    cudaStream_t stream;
    cudaEvent_t event;
    int streams = 0, events = 0;
    while (cudaStreamCreate(&stream) == cudaSuccess) streams++;
    while (cudaEventCreate(&event) == cudaSuccess) events++;
    EXPECT(streams == 1 << 16 && events == 1 << 20);
    // Failures past the thousandth are no longer kept, but are still returned.
    for (int i = 0; i < 1001; i++) REFUSED(cudaSetDevice(-1), cudaErrorInvalidDevice);
}
