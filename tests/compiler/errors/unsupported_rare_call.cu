int main()
{
    cudaHostGetFlags(NULL, NULL); // error: 'cudaHostGetFlags' is not supported
}
