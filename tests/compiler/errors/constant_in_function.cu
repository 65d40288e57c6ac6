int main()
{
    __constant__ float mask[4]; // error: must be declared outside any function
}
