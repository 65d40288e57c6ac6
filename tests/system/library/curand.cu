// cuRAND's default generator. The expected output is from NVIDIA's library on an H100.
#include <curand_kernel.h>
#include <initializer_list>
#include <stdio.h>

__global__ void start(curandState *states, unsigned long long seed, unsigned long long stride)
{
    curand_init(seed, threadIdx.x * stride, threadIdx.x % 2 * (stride + 5), &states[threadIdx.x]);
}

__global__ void draw(curandState *states)
{
    curandState state = *states;
    printf("%u", curand(&state));
    printf(" %.9g", curand_uniform(&state));
    printf(" %.17g", curand_uniform_double(&state));
    for (int i = 0; i < 3; i++)
        printf(" %.3f", curand_normal(&state));
    for (int i = 0; i < 3; i++)
        printf(" %.9f", curand_normal_double(&state));
    printf(" %.3f", curand_log_normal(&state, 1, 0.5f));
    printf(" %.9f", curand_log_normal_double(&state, 1, 0.5));
    skipahead(1000ull, &state);
    skipahead_sequence(3ull, &state);
    printf(" %u\n", curand(&state));
}

int main()
{
    printf("%zu %zu\n", sizeof(curandState), alignof(curandState));
    curandState *states;
    cudaMalloc(&states, 4 * sizeof *states);
    for (unsigned long long n : {0ull, 1ull, 1234ull, 0xfedcba9876543210ull}) {
        start<<<1, 4>>>(states, n, n);
        for (int i = 0; i < 4; i++)
            draw<<<1, 1>>>(states + i);
    }
    return cudaDeviceSynchronize();
}
