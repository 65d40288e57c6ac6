// One operation, again and again: one warp shows its latency, and 32 warps its throughput.
#define REPEAT(name, type, step)                  \
    __global__ void name(type *data, type y)      \
    {                                             \
        type x = data[threadIdx.x] + threadIdx.x; \
        _Pragma("unroll 8")                       \
        for (int s = 0; s < 512; s++)             \
            step;                                 \
        data[threadIdx.x] = x;                    \
    }

REPEAT(int_multiply, unsigned, x = x * x + y)
REPEAT(int_logic, unsigned, x = (x >> 3) ^ (x + y))
REPEAT(int_modulo, int, x = (x + 1000) % y)
REPEAT(long_multiply, long long, x = x * x + y)
REPEAT(to_int_and_back, float, x = (int)x + y)
REPEAT(float_divide, float, x = y / x + y)
REPEAT(float_sqrt, float, x = sqrtf(x) + y)
REPEAT(float_rsqrt, float, x = rsqrtf(x) + y)
REPEAT(float_exp, float, x = expf(-x))
REPEAT(float_log, float, x = logf(x + y))
REPEAT(float_sin, float, x = sinf(x) + y)
REPEAT(float_pow, float, x = powf(x + y, 0.3f))
REPEAT(double_divide, double, x = y / x + y)
REPEAT(double_sqrt, double, x = sqrt(x) + y)
REPEAT(double_exp, double, x = exp(-x / 4096))
REPEAT(shuffle, int, x += __shfl_xor_sync(~0u, x, 1))
REPEAT(ballot, int, x += __ballot_sync(~0u, x > y))

#define RUN(name, type)                     \
    for (int n = 32; n <= 1024; n *= 32) {  \
        cudaMemset(data, 0x3f, 8192);       \
        name<<<1, n>>>((type *)data, 3);    \
    }

int main()
{
    void *data;
    cudaMalloc(&data, 8192);
    RUN(int_multiply, unsigned) RUN(int_logic, unsigned) RUN(int_modulo, int)
    RUN(long_multiply, long long) RUN(to_int_and_back, float) RUN(float_divide, float)
    RUN(float_sqrt, float) RUN(float_rsqrt, float) RUN(float_exp, float) RUN(float_log, float)
    RUN(float_sin, float) RUN(float_pow, float) RUN(double_divide, double)
    RUN(double_sqrt, double) RUN(double_exp, double) RUN(shuffle, int) RUN(ballot, int)
    return cudaDeviceSynchronize();
}
