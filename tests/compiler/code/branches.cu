// kernel short_sides
// lacks bra
__global__ void short_sides(int *a)
{
    int x = a[threadIdx.x];
    if (x & 1)
        x = 3 * x + 1;
    else
        x >>= 1;
    if (x > 0 && x < 9)
        a[x] += 1;
    a[threadIdx.x] = x;
}

// kernel long_sides
// count 2 bra
__global__ void long_sides(float *a)
{
    float x = a[threadIdx.x];
    if (threadIdx.x & 1)
        x = sinf(x);
    else
        x = logf(x);
    a[threadIdx.x] = x;
}

// kernel bounds_check
// count 2 ret
// lacks bra
__global__ void bounds_check(int *a, int n)
{
    if (threadIdx.x < n)
        a[threadIdx.x] = 1;
}

// kernel either_way
// count 1 ld.global
// count 1 st.global
__global__ void either_way(int *a)
{
    if (threadIdx.x & 1)
        a[threadIdx.x] *= 2;
    else
        a[threadIdx.x] += 1;
}

// kernel cases
// has bra
__global__ void cases(int *a)
{
    int x = a[threadIdx.x];
    switch (threadIdx.x & 3) {
    case 0: x += 5; break;
    case 1: x *= 3; break;
    case 2: x ^= 77; break;
    default: x >>= 2;
    }
    a[threadIdx.x] = x;
}

// kernel shared_ends
// count 1 ld.global
// count 1 st.global
// has bra
__global__ void shared_ends(const float *in, float *out)
{
    int i = threadIdx.x;
    if (i & 1)
        out[i] = sinf(in[i]);
    else
        out[i] = logf(in[i]);
}
