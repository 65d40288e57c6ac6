// Unwritten bits and bytes are moved about everywhere, and never matter.
#include <algorithm>
#include <stdio.h>
#include <string.h>

struct Record {
    char tag;
    double value;
    char name[24];
    unsigned ready : 1;
};

__global__ void parts(unsigned *words, Record *records, int *out) {
    ((unsigned char *)words)[0] = 7;
    out[0] = words[0] % 256;
    words[1] |= 4;
    out[1] = (words[1] & 4) != 0;
    atomicOr(&words[2], 0xff);
    out[2] = (words[2] + 1) & 0xff;
    atomicAnd(&words[3], 0);
    out[3] = words[3] + 1;
    Record record;
    record.tag = 'a';
    record.value = 1;
    record.name[0] = 0;
    records[0] = record;
}

__global__ void broadcast(int *out) {
    int first;
    if (threadIdx.x == 0)
        first = 5;
    out[threadIdx.x] = __shfl_sync(0xffffffff, first, 0) + 1;
}

int main() {
    unsigned *words, flags;
    Record *records, record;
    int *out, got[64], copy[64], spare;
    cudaMalloc(&words, 16);
    cudaMalloc(&records, sizeof record);
    cudaMalloc(&out, sizeof got);
    parts<<<1, 1>>>(words, records, out);
    broadcast<<<1, 32>>>(out + 4);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaMemcpy(&record, records, sizeof record, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 64; i++)
        copy[i] = got[i] + 1;
    std::swap(copy[63], spare);
    flags &= ~3u;
    flags |= 1;
    printf("%d %d %d %d %u\n", copy[0], copy[1], copy[2], copy[35], flags % 4);
    Record same = record;
    fwrite(&record, sizeof record, 1, stdout);
    return memcmp(&record, &same, sizeof record);
}
