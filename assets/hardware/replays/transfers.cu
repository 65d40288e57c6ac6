// Repeats one row of h100/transfers.tsv, given as JOB, BYTES and PARTS, and prints microseconds.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

const cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
char *pageable, *pinned, *device, *other;
cudaStream_t streams[2];

__global__ void empty() {}

void pageable_to_device() { cudaMemcpy(device, pageable, BYTES, up); }
void pageable_to_host() { cudaMemcpy(pageable, device, BYTES, down); }
void pinned_to_device() { cudaMemcpy(device, pinned, BYTES, up); }
void pinned_to_host() { cudaMemcpy(pinned, device, BYTES, down); }
void device_to_device() { cudaMemcpy(other, device, BYTES, cudaMemcpyDeviceToDevice); }

void pinned_to_device_in_parts()
{
    for (size_t part = 0, size = BYTES / PARTS; part < PARTS; part++)
        cudaMemcpy(device + part * size, pinned + part * size, size, up);
}

void pinned_both_ways_at_once()
{
    cudaMemcpyAsync(device, pinned, BYTES, up, streams[0]);
    cudaMemcpyAsync(pinned + BYTES, other, BYTES, down, streams[1]);
}

void empty_launches()
{
    for (int launch = 0; launch < PARTS; launch++)
        empty<<<1, 32>>>();
}

double microseconds()
{
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

int main()
{
    pageable = (char *)calloc(BYTES + 1, 1);
    cudaMallocHost(&pinned, 2 * BYTES + 1);
    cudaMalloc(&device, BYTES + 1);
    cudaMalloc(&other, BYTES + 1);
    cudaStreamCreate(&streams[0]);
    cudaStreamCreate(&streams[1]);
    double start = microseconds();
    JOB();
    cudaDeviceSynchronize();
    printf("%f\n", microseconds() - start);
}
