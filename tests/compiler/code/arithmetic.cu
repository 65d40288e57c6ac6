// kernel divide
// lacks div
// lacks rem
// count 2 mulhi
// plain divide
// has div.s32
__global__ void divide(int *a, unsigned *b)
{
    a[0] = a[1] / 7 + a[2] % 8;
    b[0] = b[1] % 10 + threadIdx.x / 32;
}

// kernel fused
// count 1 mad.f32
// count 1 mul.f32.exact
__global__ void fused(float *a)
{
    a[0] = a[1] * a[2] + a[3];
    a[4] = __fmul_rn(a[5], a[6]) + a[7];
}

// kernel on_host
// lacks mad.f32
__noinline__ float on_host(float a, float b) { return a * b + a; }
int main(int count, char **) { return (int)on_host(count, count); }

// kernel folded
// has 285
// at most 2
__global__ void folded(int *out)
{
    int sum = 0;
    for (int i = 0; i < 10; i++)
        sum += i * i;
    *out = sum;
}

// kernel once
// count 1 math.sqrt
__global__ void once(float *out, float x)
{
    out[0] = sqrtf(x);
    out[1] = sqrtf(x) + 1;
}
