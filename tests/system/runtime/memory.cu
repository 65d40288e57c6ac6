#include "expect.h"

__constant__ int table[4];
__device__ int total;
__managed__ int visible;

__global__ void sum() { visible = total += table[1] + table[2]; }
__global__ void twice(int *data) { data[threadIdx.x] *= 2; }

static void symbols() {
    int values[] = {5, 6}, back = 0, *address;
    size_t size;
    OK(cudaMemcpyToSymbol(table, values, sizeof values, sizeof(int)));
    OK(cudaMemcpyToSymbolAsync(total, values, sizeof(int), 0, cudaMemcpyHostToDevice, 0));
    sum<<<1, 1>>>();
    OK(cudaMemcpyFromSymbol(&back, total, sizeof back));
    EXPECT(back == 16 && visible == 16);
    OK(cudaGetSymbolAddress((void **)&address, total));
    twice<<<1, 1>>>(address);
    OK(cudaMemcpy(&back, address, sizeof back, cudaMemcpyDeviceToHost));
    OK(cudaGetSymbolSize(&size, table));
    EXPECT(back == 32 && size == 16);
}

static void boxes() {
    char in[2][3][4], out[2][3][4] = {};
    for (int i = 0; i < 24; i++) (&in[0][0][0])[i] = i;
    cudaPitchedPtr box;
    OK(cudaMalloc3D(&box, make_cudaExtent(4, 3, 2)));
    cudaMemcpy3DParms how = {0};
    how.srcPtr = make_cudaPitchedPtr(in, 4, 4, 3);
    how.dstPtr = box;
    how.extent = make_cudaExtent(4, 3, 2);
    how.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3D(&how));
    OK(cudaMemset2D(box.ptr, box.pitch, 99, 2, 2));
    how.srcPtr = box;
    how.srcPos = make_cudaPos(1, 1, 0);
    how.dstPtr = make_cudaPitchedPtr(out, 4, 4, 3);
    how.extent = make_cudaExtent(2, 2, 2);
    how.kind = cudaMemcpyDeviceToHost;
    OK(cudaMemcpy3D(&how));
    EXPECT(box.pitch == 512 && out[0][0][0] == 99 && out[0][0][1] == 6 && out[1][1][1] == 22);
    EXPECT(out[0][0][2] == 0);
}

static void kinds() {
    size_t before, after, all;
    char *huge;
    cudaMemGetInfo(&before, &all);
    OK(cudaMalloc(&huge, 40ull << 30));
    cudaMemGetInfo(&after, &all);
    EXPECT(before - after == 40ull << 30);
    char *second;
    REFUSED(cudaMalloc(&second, 40ull << 30), cudaErrorMemoryAllocation);
    OK(cudaMemset(huge, 0, 40ull << 30));
    OK(cudaFree(huge));

    int *plain = (int *)malloc(8), *mapped;
    cudaPointerAttributes facts;
    plain[0] = 21;
    OK(cudaPointerGetAttributes(&facts, plain));
    EXPECT(facts.type == cudaMemoryTypeUnregistered);
    OK(cudaHostRegister(plain, 8, cudaHostRegisterMapped));
    OK(cudaHostGetDevicePointer(&mapped, plain, 0));
    twice<<<1, 1>>>(mapped);
    OK(cudaHostUnregister(plain));
    REFUSED(cudaHostUnregister(plain), cudaErrorHostMemoryNotRegistered);
    EXPECT(plain[0] == 42);
    free(plain);

    OK(cudaMallocManaged(&mapped, 8));
    mapped[1] = 4;
    OK(cudaMemAdvise(mapped, 8, cudaMemAdviseSetPreferredLocation, 0));
    OK(cudaMemPrefetchAsync(mapped, 8, 0));
    twice<<<1, 2>>>(mapped);
    OK(cudaMemPrefetchAsync(mapped, 8, cudaCpuDeviceId));
    OK(cudaDeviceSynchronize());
    EXPECT(mapped[1] == 8);
    OK(cudaDeviceReset());
    REFUSED(cudaFree(mapped), cudaErrorInvalidValue);
}

int main() {
    symbols();
    boxes();
    kinds();
}
