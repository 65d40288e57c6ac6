__global__ void add(float *data, int n) {}

int main()
{
    add<<<1, 32>>>; // error: expected the kernel's arguments
}
