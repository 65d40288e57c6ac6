int main()
{
    add<<<1, 1>>>(0, 1); // error: move its definition (line 6) above this use
}

__global__ void add(float *data, int n) {}
