double scale = 2.5L; // error: long double is not supported

int main()
{
    return scale;
}
