// Loops whose length differs from lane to lane: the Mandelbrot set, and Collatz sequences.
__global__ void mandelbrot(int *out)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float a = column / 100.0f - 2, b = row / 100.0f - 1.28f, x = 0, y = 0;
    int steps = 0;
    while (steps < 256 && x * x + y * y < 4) {
        float next = x * x - y * y + a;
        y = 2 * x * y + b;
        x = next;
        steps++;
    }
    out[row * 256 + column] = steps;
}

__global__ void collatz(int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, steps = 0;
    for (unsigned n = i + 1; n != 1; steps++)
        n = n % 2 ? 3 * n + 1 : n / 2;
    out[i] = steps;
}

int main()
{
    int *out;
    cudaMalloc(&out, 65536 * sizeof(int));
    mandelbrot<<<dim3(16, 16), dim3(16, 16)>>>(out);
    collatz<<<256, 256>>>(out);
    return cudaDeviceSynchronize();
}
