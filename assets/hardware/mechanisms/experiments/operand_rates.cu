// 32 warps of multiply-adds in 1, 2, 4 or 8 chains, whose other two operands are parameters,
// registers, literals, or a parameter and a literal.
#define CHAINS(name, factor, term)                           \
    template <int COUNT>                                     \
    __global__ void name(float *data, float a, float b)      \
    {                                                        \
        float x[COUNT], sum = 0;                             \
        float own = data[threadIdx.x], other = own + b;      \
        for (int c = 0; c < COUNT; c++)                      \
            x[c] = own + c;                                  \
        _Pragma("unroll 1")                                  \
        for (int round = 0; round < 32; round++)             \
            for (int s = 0; s < 64 / COUNT; s++)             \
                for (int c = 0; c < COUNT; c++)              \
                    x[c] = x[c] * factor + term;             \
        for (int c = 0; c < COUNT; c++)                      \
            sum += x[c];                                     \
        data[threadIdx.x] = sum;                             \
    }

CHAINS(parameters, a, b)
CHAINS(registers, own, other)
CHAINS(literals, 0.99f, 0.25f)
CHAINS(mixed, a, 0.25f)

#define RUN(name)                          \
    name<1><<<1, 1024>>>(data, 0.5f, 1);   \
    name<2><<<1, 1024>>>(data, 0.5f, 1);   \
    name<4><<<1, 1024>>>(data, 0.5f, 1);   \
    name<8><<<1, 1024>>>(data, 0.5f, 1);

int main()
{
    float *data;
    cudaMalloc(&data, 4096);
    cudaMemset(data, 0, 4096);
    RUN(parameters) RUN(registers) RUN(literals) RUN(mixed)
    return cudaDeviceSynchronize();
}
