__global__ void show(size_t i)
{
    printf("%d %d\n", i, 1); // warning: so a real GPU prints wrong values for %d; write %ld
}
