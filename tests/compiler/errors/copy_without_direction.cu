int main()
{
    cudaMemcpy(0, 0, 4); // error: 'cudaMemcpy' takes 4 arguments, but 3 are given
}
