__global__ void add(float *data, int n) {}

int main()
{
    add<<<1, 32>>>(0); // error: 'add' takes 2 arguments, but 1 is given
}
