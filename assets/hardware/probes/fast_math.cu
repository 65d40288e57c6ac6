// What the fast math functions return, bit for bit, over ranges in which they err in different ways.
// Usage: fast_math [SAMPLES for each range]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum Function { EXP, EXP10, LOG, LOG2, LOG10, SIN, COS, TAN, POW, DIVIDE };
const char *names[] = {"__expf", "__exp10f", "__logf", "__log2f", "__log10f",
                       "__sinf", "__cosf",   "__tanf", "__powf",  "__fdividef"};

// x and y go from low to high in equal ratios, and x takes both signs if `is_signed`.
struct Range {
    Function function;
    double low, high;
    bool is_signed;
    double y_low, y_high;
};

const Range ranges[] = {
    {EXP, 1e-3, 1, true},      {EXP, 1, 87, true},        {EXP, 87.5, 104, true},
    {EXP10, 1e-3, 1, true},    {EXP10, 1, 37, true},      {LOG, 0.999, 1.001},
    {LOG, 0.5, 2},             {LOG, 1e-44, 1e38},        {LOG2, 0.999, 1.001},
    {LOG2, 0.5, 2},            {LOG2, 1e-44, 1e38},       {LOG10, 0.5, 2},
    {LOG10, 1e-44, 1e38},      {SIN, 1e-9, 1e-3, true},   {SIN, 1e-3, 3.14, true},
    {SIN, 3.15, 1e4, true},    {SIN, 1e4, 1e9, true},     {COS, 1e-3, 3.14, true},
    {COS, 3.15, 1e4, true},    {COS, 1e4, 1e9, true},     {TAN, 1e-3, 1.5, true},
    {TAN, 2, 1e4, true},       {POW, 0.5, 2, 0, 0.1, 4},  {POW, 10, 1e4, 0, 1, 8},
    {POW, 1, 9, true, 2, 2},   {DIVIDE, 1e-3, 1e3, true, 1e-3, 1e3},
    {DIVIDE, 1e30, 1e38, true, 1e37, 3e38},               {DIVIDE, 1e-44, 1e-36, true, 1e-44, 1e-36},
};

__global__ void evaluate(Function function, const float *x, const float *y, float *out, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    switch (function) {
    case EXP: out[i] = __expf(x[i]); break;
    case EXP10: out[i] = __exp10f(x[i]); break;
    case LOG: out[i] = __logf(x[i]); break;
    case LOG2: out[i] = __log2f(x[i]); break;
    case LOG10: out[i] = __log10f(x[i]); break;
    case SIN: out[i] = __sinf(x[i]); break;
    case COS: out[i] = __cosf(x[i]); break;
    case TAN: out[i] = __tanf(x[i]); break;
    case POW: out[i] = __powf(x[i], y[i]); break;
    case DIVIDE: out[i] = __fdividef(x[i], y[i]); break;
    }
}

static float between(double low, double high)
{
    return low ? low * pow(high / low, drand48()) : 0;
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 24;
    float *x, *y, *out;
    cudaMallocHost(&x, count * sizeof(float));
    cudaMallocHost(&y, count * sizeof(float));
    cudaMallocHost(&out, count * sizeof(float));
    srand48(count);
    printf("function\trange\tx\ty\tresult\n");
    for (const Range &range : ranges) {
        for (int i = 0; i < count; i++) {
            x[i] = between(range.low, range.high) * (range.is_signed && i % 2 ? -1 : 1);
            y[i] = between(range.y_low, range.y_high);
        }
        evaluate<<<(count + 255) / 256, 256>>>(range.function, x, y, out, count);
        if (cudaDeviceSynchronize() != cudaSuccess)
            return 1;
        for (int i = 0; i < count; i++)
            printf("%s\t%d\t%.9g\t%.9g\t%.9g\n", names[range.function], (int)(&range - ranges),
                   x[i], y[i], out[i]);
    }
}
