// Reads or writes through a table of indices, which keeps runs of 32, 4 or 1 elements together.
#define N (1 << 19)

__global__ void fill(unsigned *index, unsigned run)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    index[i] = (i / run * 40503u * run + i % run) % N;
}

__global__ void gather(const unsigned *index, const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[index[i]];
}

__global__ void scatter(const unsigned *index, const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[index[i]] = in[i];
}

int main()
{
    unsigned *index;
    float *in;
    cudaMalloc(&index, N * sizeof(unsigned));
    cudaMalloc(&in, 2 * N * sizeof(float));
    cudaMemset(in, 0, 2 * N * sizeof(float));
    const unsigned runs[] = {32, 4, 1};
    for (unsigned run : runs) {
        fill<<<N / 256, 256>>>(index, run);
        gather<<<N / 256, 256>>>(index, in, in + N);
        scatter<<<N / 256, 256>>>(index, in, in + N);
    }
    return cudaDeviceSynchronize();
}
