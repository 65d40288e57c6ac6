__global__ void add(float *data, int n) {}

int main()
{
    add<<<32>>>(0, 1); // error: a launch takes 2 to 4 values
}
