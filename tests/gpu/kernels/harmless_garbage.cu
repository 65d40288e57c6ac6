// Unwritten memory is copied, and computed with, but never matters.
#include <assert.h>

struct Padded {
    char tag;
    int value;
};

__global__ void shift(int *data, Padded *items) {
    __shared__ int tile[64];
    int t = threadIdx.x;
    tile[t] = data[t];
    __syncthreads();
    int next = tile[(t + 1) % 64] * 2;
    if (t < 31) data[64 + t] = next;
    data[128 + t] = tile[t];

    items[t].tag = 1;
    items[t].value = t;
    Padded copy = items[t];
    items[t].value = copy.tag + copy.value;
}

int main() {
    int *data;
    Padded *items;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMallocManaged(&items, 64 * sizeof(Padded));
    for (int i = 0; i < 32; i++) data[i] = i;
    shift<<<1, 64>>>(data, items);
    cudaDeviceSynchronize();
    Padded last = items[63];
    assert(data[64] == 2 && data[130] == 2 && last.value == 64);
}
