// kernel may_alias
// count 2 ld.global
__global__ void may_alias(const int *in, int *out)
{
    out[0] = in[0];
    out[1] = in[0];
}

// kernel restricted
// count 1 ld.global
__global__ void restricted(const int *__restrict__ in, int *__restrict__ out)
{
    out[0] = in[0];
    out[1] = in[0];
}

// kernel across_barrier
// count 2 ld.shared
// count 2 ld.volatile
__global__ void across_barrier(int *out, volatile int *flag)
{
    __shared__ int word;
    int before = word;
    __syncthreads();
    *out = before + word + *flag + *flag;
}

// kernel row_and_column
// count 2 ld.shared.v4
// count 8 ld.shared.f32
// count 1 madwide
__global__ void row_and_column(float *out)
{
    __shared__ float a[8][8], b[8][8];
    float sum = 0;
    for (int k = 0; k < 8; k++)
        sum += a[threadIdx.y][k] * b[k][threadIdx.x];
    out[threadIdx.x] = sum;
}

// kernel constant_index
// lacks local
__global__ void constant_index(int *a)
{
    int own[4];
    for (int i = 0; i < 4; i++)
        own[i] = a[i];
    a[0] = own[3] + own[1];
}

// kernel dynamic_index
// has ld.local
__global__ void dynamic_index(int *a, int n)
{
    int own[6] = {a[0], a[1], a[2], a[3], a[4], a[5]};
    own[a[6]]++;
    a[0] = own[n];
}

// kernel few_enough_to_select
// lacks ld.local
// lacks st.local
__global__ void few_enough_to_select(int *a, int n)
{
    int own[5] = {a[0], a[1], a[2], a[3], a[4]};
    own[a[6]]++;
    a[0] = own[n];
}

struct Filter {
    float taps[200];
    float *out;
};

// kernel by_value
// has ld.param
// has st.global
// lacks local
__global__ void by_value(Filter filter) { filter.out[0] = filter.taps[threadIdx.x]; }

// kernel twelve_bytes
// count 3 ld.global
// count 3 st.global
__global__ void twelve_bytes(const float3 *in, float3 *out) { out[threadIdx.x] = in[threadIdx.x]; }

// kernel by_members
// count 1 ld.global.v4
// count 1 st.global.v2
__global__ void by_members(const float4 *in, float2 *out)
{
    int i = threadIdx.x;
    float sum = in[i].x + in[i].y + in[i].z + in[i].w;
    out[i].x = sum;
    out[i].y = 1;
}

// kernel unknown_alignment
// count 4 ld.global.f32
__global__ void unknown_alignment(float *a)
{
    int i = 4 * threadIdx.x;
    a[0] = a[i] + a[i + 1] + a[i + 2] + a[i + 3];
}

// kernel written_back
// count 1 ld.global
// count 1 st.global
__global__ void written_back(float3 *points)
{
    float3 point = points[threadIdx.x];
    point.y += 1;
    points[threadIdx.x] = point;
}

// kernel overwritten
// count 1 st.global
__global__ void overwritten(int *a, int x)
{
    a[threadIdx.x] = x;
    a[threadIdx.x] *= 3;
}
