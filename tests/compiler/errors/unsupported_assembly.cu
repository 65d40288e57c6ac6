__global__ void add(float *data, int n)
{
    asm volatile("exit;"); // error: inline PTX and assembly are not supported
}

int main()
{
    add<<<1, 1>>>(0, 0);
}
