int main()
{
    float *data;
    cudaMalloc(data, 4); // error: did you mean '&data'?
}
