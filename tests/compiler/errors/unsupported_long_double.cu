int main()
{
    long double x = 0; // error: long double is not supported
}
