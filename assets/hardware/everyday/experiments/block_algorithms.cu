// Work within a block that is paced by barriers: a scan, a bitonic sort, and forces between bodies.
#define BLOCK 256

__global__ void scan(int *data)
{
    __shared__ int sums[BLOCK];
    int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
    sums[t] = data[i];
    for (int offset = 1; offset < BLOCK; offset *= 2) {
        __syncthreads();
        int left = t >= offset ? sums[t - offset] : 0;
        __syncthreads();
        sums[t] += left;
    }
    data[i] = sums[t];
}

__global__ void bitonic_sort(unsigned *out)
{
    __shared__ unsigned keys[BLOCK];
    unsigned t = threadIdx.x, i = blockIdx.x * BLOCK + t;
    keys[t] = i * 2654435761u;
    __syncthreads();
    for (unsigned size = 2; size <= BLOCK; size *= 2) {
        for (unsigned step = size / 2; step > 0; step /= 2) {
            unsigned other = t ^ step;
            if (other > t) {
                unsigned a = keys[t], b = keys[other];
                if ((a > b) == ((t & size) == 0))
                    keys[t] = b, keys[other] = a;
            }
            __syncthreads();
        }
    }
    out[i] = keys[t];
}

__global__ void forces(const float4 *bodies, float *out, int count)
{
    __shared__ float4 tile[BLOCK];
    int i = blockIdx.x * BLOCK + threadIdx.x;
    float4 me = bodies[i];
    float force = 0;
    for (int first = 0; first < count; first += BLOCK) {
        tile[threadIdx.x] = bodies[first + threadIdx.x];
        __syncthreads();
        for (int k = 0; k < BLOCK; k++) {
            float4 other = tile[k];
            float x = other.x - me.x, y = other.y - me.y, z = other.z - me.z;
            float inverse = rsqrtf(x * x + y * y + z * z + 0.01f);
            force += other.w * x * inverse * inverse * inverse;
        }
        __syncthreads();
    }
    out[i] = force;
}

int main()
{
    int *data;
    cudaMalloc(&data, 4 << 20);
    cudaMemset(data, 0, 4 << 20);
    scan<<<4096, BLOCK>>>(data);
    forces<<<8, BLOCK>>>((float4 *)data, (float *)data + 65536, 2048);
    bitonic_sort<<<512, BLOCK>>>((unsigned *)data);
    return cudaDeviceSynchronize();
}
