__global__ void add(float *data, int n) {}

int main()
{
    add(0, 1); // error: 'add' is a kernel, so it must be launched
}
