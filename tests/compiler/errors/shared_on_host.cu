int main()
{
    __shared__ int total; // error: __shared__ variables belong in kernels
}
