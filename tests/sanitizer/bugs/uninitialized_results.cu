// The last element of each result is never written. The host meets that in many ways.
#include <iostream>
#include <numeric>
#include <stdio.h>
#include <string.h>

enum { N = 33 };

__global__ void fill(int *out) { out[threadIdx.x] = threadIdx.x; }

static int *result() {
    int *device, *host = new int[N];
    cudaMalloc(&device, N * sizeof(int));
    fill<<<1, N - 1>>>(device);
    cudaMemcpy(host, device, N * sizeof(int), cudaMemcpyDeviceToHost);
    return host;
}

int main() {
    int wanted[N], *managed, *pinned;
    std::iota(wanted, wanted + N, 0);
    int *printed = result();
    printf("%d\n", printed[N - 1]); // FAULT: uninitialized
    if (printed[N - 1] != N - 1)
        puts("the same mistake again");
    std::cout << result()[N - 1] << "\n";  // FAULT: uninitialized
    if (memcmp(result(), wanted, sizeof wanted)) // FAULT: uninitialized
        puts("differs");
    fwrite(result(), sizeof(int), N, stdout); // FAULT: uninitialized
    int *summed = result();
    printf("%d\n", std::accumulate(summed, summed + N, 0)); // FAULT: uninitialized

    cudaMallocManaged(&managed, sizeof wanted);
    cudaMallocHost(&pinned, sizeof wanted);
    fill<<<1, N - 1>>>(managed);
    fill<<<1, N - 1>>>(pinned);
    cudaDeviceSynchronize();
    memcpy(wanted, managed, sizeof wanted);
    printf("%d\n", wanted[N - 1]); // FAULT: uninitialized
    printf("%d\n", pinned[N - 1]); // FAULT: uninitialized
}
