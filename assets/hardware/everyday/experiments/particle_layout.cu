// Moves particles that are kept as an array of structs, and as a struct of arrays.
#define N (1 << 20)

struct Particle { float x, y, z, vx, vy, vz, mass, charge; };

__global__ void array_of_structs(Particle *p, float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    p[i].x += p[i].vx * dt;
}

__global__ void struct_of_arrays(float *x, const float *vx, float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] += vx[i] * dt;
}

int main()
{
    float *data;
    cudaMalloc(&data, N * sizeof(Particle));
    cudaMemset(data, 0, N * sizeof(Particle));
    array_of_structs<<<N / 256, 256>>>((Particle *)data, 0.1f);
    struct_of_arrays<<<N / 256, 256>>>(data, data + N, 0.1f);
    return cudaDeviceSynchronize();
}
