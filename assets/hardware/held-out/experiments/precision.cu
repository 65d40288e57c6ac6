// Integrates a bell curve in floats, in floats with a double literal, and in doubles.
#define STEPS 128

template <typename T, typename Literal>
__global__ void integrate(T *out, T width)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    T sum = 0;
    for (int s = 0; s < STEPS; s++) {
        T x = (i * STEPS + s) * width;
        sum += Literal(4.1) / (Literal(1.1) + x * x);
    }
    out[i] = sum * width;
}

int main()
{
    double *out;
    cudaMalloc(&out, 32 * 512 * sizeof(double));
    integrate<float, float><<<32, 512>>>((float *)out, 1e-6f);
    integrate<float, double><<<32, 512>>>((float *)out, 1e-6f);
    integrate<double, double><<<32, 512>>>(out, 1e-6);
    return cudaDeviceSynchronize();
}
