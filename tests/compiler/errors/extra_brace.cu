__global__ void add(float *data, int n)
{
    data[0] = 1;
}
} // error: this '}' has no '{' to close
