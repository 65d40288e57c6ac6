// Each result is what an H100 gave.
#include "expect.h"

int main() {
    char *pinned, *device, *plain = (char *)malloc(1 << 20);
    void *mapped;
    cudaMallocHost(&pinned, 1 << 16);
    cudaMalloc(&device, 1 << 16);
    REFUSED(cudaHostRegister(pinned, 4096, 0), cudaErrorInvalidValue);
    REFUSED(cudaHostUnregister(pinned), cudaErrorInvalidValue);
    REFUSED(cudaHostRegister(device, 4096, 0), cudaErrorInvalidValue);
    REFUSED(cudaHostRegister(plain, 0, 0), cudaErrorInvalidValue);
    REFUSED(cudaHostRegister(plain, 4096, 64), cudaErrorInvalidValue);
    OK(cudaHostRegister(plain, 65536, 0));
    REFUSED(cudaHostRegister(plain + 8192, 4096, 0), cudaErrorHostMemoryAlreadyRegistered);
    REFUSED(cudaHostRegister(plain + 61440, 8192, 0), cudaErrorHostMemoryAlreadyRegistered);
    OK(cudaHostRegister(plain + 65536, 4096, 0));
    REFUSED(cudaFreeHost(plain), cudaErrorInvalidValue);
    REFUSED(cudaFree(plain), cudaErrorInvalidValue);
    REFUSED(cudaHostUnregister(plain + 8192), cudaErrorInvalidValue);
    REFUSED(cudaHostUnregister(plain + (1 << 19)), cudaErrorHostMemoryNotRegistered);
    REFUSED(cudaHostGetDevicePointer(&mapped, plain + (1 << 19), 0), cudaErrorInvalidValue);

    // Only what was registered is pinned: a copy to its neighbour has ended when the call returns.
    cudaMemset(device, 7, 1 << 16);
    OK(cudaMemcpyAsync(plain + (1 << 19), device, 4, cudaMemcpyDefault));
    EXPECT(plain[1 << 19] == 7);
    REFUSED(cudaMemcpyAsync(plain + 65536 + 4000, device, 4096, cudaMemcpyDefault),
            cudaErrorInvalidValue);
    OK(cudaMemcpyAsync(plain + 65536, device, 4096, cudaMemcpyDefault));

    OK(cudaDeviceReset());
    REFUSED(cudaHostUnregister(plain), cudaErrorHostMemoryNotRegistered);
    OK(cudaHostRegister(plain, 4096, 0));
}
