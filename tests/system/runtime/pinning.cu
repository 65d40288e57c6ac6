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
    OK(cudaDeviceReset());
    REFUSED(cudaHostUnregister(plain), cudaErrorHostMemoryNotRegistered);
    OK(cudaHostRegister(plain, 4096, 0));
}
