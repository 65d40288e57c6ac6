// A five-point stencil with blocks of three shapes, and a wide one-dimensional filter that reads
// its input from global or from shared memory.
#define SIDE 1024
#define RADIUS 16

__constant__ float taps[2 * RADIUS + 1];

__global__ void five_points(const float *in, float *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int i = y * SIDE + x;
    if (x > 0 && y > 0 && x < SIDE - 1 && y < SIDE - 1)
        out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - SIDE] + in[i + SIDE]);
}

__global__ void filter_global(const float *in, float *out)
{
    int i = blockIdx.x * 256 + threadIdx.x;
    float sum = 0;
    for (int k = 0; k <= 2 * RADIUS; k++)
        sum += taps[k] * in[i + k];
    out[i] = sum;
}

__global__ void filter_shared(const float *in, float *out)
{
    __shared__ float tile[256 + 2 * RADIUS];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    tile[t] = in[i];
    if (t < 2 * RADIUS)
        tile[256 + t] = in[i + 256];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k <= 2 * RADIUS; k++)
        sum += taps[k] * tile[t + k];
    out[i] = sum;
}

int main()
{
    float *in;
    cudaMalloc(&in, 2 * SIDE * SIDE * sizeof(float));
    cudaMemset(in, 0, 2 * SIDE * SIDE * sizeof(float));
    float *out = in + SIDE * SIDE;
    for (int width = 32; width >= 2; width /= 4)
        five_points<<<dim3(SIDE / width, SIDE * width / 256), dim3(width, 256 / width)>>>(in, out);
    filter_global<<<SIDE * SIDE / 256 - 1, 256>>>(in, out);
    filter_shared<<<SIDE * SIDE / 256 - 1, 256>>>(in, out);
    return cudaDeviceSynchronize();
}
