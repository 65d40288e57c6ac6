// The wait returns at once with the kernel's error. That is one bug, and no race besides.
__global__ void fill(int *data)
{
    data[0] = 1;
    data[1] = 1; // FAULT: out-of-bounds
}

int main()
{
    int *data, sum = 0;
    cudaMallocManaged(&data, sizeof(int));
    fill<<<1, 1>>>(data);
    for (int i = 0; i < 1000000; i++)
        sum += i % 2;
    if (cudaDeviceSynchronize())
        printf("%d\n", *data + sum);
}
