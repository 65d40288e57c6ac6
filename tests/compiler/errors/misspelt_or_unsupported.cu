int main()
{
    cudaDeviceSynchron(); // error: is misspelt or not supported; did you mean 'cudaDeviceSynchronize'?
}
