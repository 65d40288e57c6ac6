// kernel loads_first
// count 21 ld.global
// next ld.global
// next ld.global
// next ld.global
// next ld.global
// next add.f32
// next bra
__global__ void loads_first(const float *a, float *out, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i];
    *out = sum;
}

// kernel masked_index
// count 5 ld.global
__global__ void masked_index(const float *a, float *out, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[(i * 32 + threadIdx.x) & 1023];
    *out = sum;
}

// kernel own_chunk
// count 4 ld.global
// lacks bra
// lacks set
__global__ void own_chunk(const float *a, float *out, int first)
{
    float sum = 0;
    for (int i = first; i < first + 4; i++)
        sum += a[i];
    *out = sum;
}

// kernel each_element
// lacks ld.local
// lacks bra
__global__ void each_element(float *a)
{
    float own[8];
    for (float &each : own)
        each = *a++;
    for (float each : own)
        *a++ = each;
}

// kernel rolled
// count 1 st.global
// count 1 bra
// next math.sqrt
// next st.global
__global__ void rolled(float *out, float x)
{
#pragma unroll 1
    for (int i = 0; i < 8; i++)
        out[i] = sqrtf(x);
}

// kernel by_two
// count 2 st.global
__global__ void by_two(int *out)
{
#pragma unroll 2
    for (int i = 0; i < 8; i++)
        out[i] = i;
}

// kernel halving
// count 5 shfl
// lacks bra
__global__ void halving(int *a)
{
    int sum = a[threadIdx.x];
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, offset);
    a[threadIdx.x] = sum;
}

// kernel total_in_memory
// count 1 st.global
__global__ void total_in_memory(const int *__restrict__ a, int *__restrict__ total, int n)
{
    for (int i = 0; i < n; i++)
        *total += a[i];
}

// kernel for_nothing
// at most 1
__global__ void for_nothing(int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += i;
}
