__global__ void add(float *data, int n) {}

int main()
{
    add<<<1, 32>>(0, 1); // error: this '<<<' needs a '>>>'
}
