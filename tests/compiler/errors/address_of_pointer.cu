__global__ void add(float *data, int n) {}

int main()
{
    float *data = 0;
    add<<<1, 32>>>(&data, 1); // error: remove the '&'
}
