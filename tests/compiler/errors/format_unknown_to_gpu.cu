__global__ void show(size_t n)
{
    printf("%zu\n", n); // warning: a real GPU's printf does not know %zu, and prints wrong values from here on; write %lu
}
