__device__ int total;

int main()
{
    return total; // warning: copy it with cudaMemcpyToSymbol
}
