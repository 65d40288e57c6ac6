__global__ void add(float *data, int n)
{ // error: this '{' is never closed
    if (n) {
        data[0] = 1;
}
