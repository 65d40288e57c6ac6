// Without optimisation, each line is a few obvious instructions.

// plain add
// count 3 madwide
// count 2 ld.global.f32
// count 1 mov
// at most 12
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

// plain branches
// count 2 bra
// lacks sel
// has rem.s32
__global__ void branches(int *out)
{
    int x = threadIdx.x;
    if (x % 2 == 0)
        x = x * 2;
    else
        x = x + 1;
    out[0] = x;
}

// plain every_access
// count 3 ld.global
// count 2 st.global
// count 1 st.local
__global__ void every_access(int *a)
{
    int unused = a[0], own[2];
    own[1] = 3;
    a[1] = a[0] + a[0];
    a[1] = 0;
}

// plain vectors
// count 1 ld.global.v4
// count 1 st.global.v4
// lacks local
__global__ void vectors(const float4 *in, float4 *out)
{
    float4 v = in[threadIdx.x];
    v.x += 1;
    out[threadIdx.x] = v;
}

__device__ int twice(int x) { return 2 * x; }
__device__ __forceinline__ int thrice(int x) { return 3 * x; }

// plain calls
// has call
// kernel calls
// lacks call
__global__ void calls(int *a) { a[0] = twice(a[1]) + thrice(a[2]); }
