int main()
{
    int a[2] = {}, b[2];
    b = a; // error: cannot be assigned as a whole
}
