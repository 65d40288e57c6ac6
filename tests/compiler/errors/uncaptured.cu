int main()
{
    int n = 1;
    return [] { return n; }(); // error: a lambda must capture it
}
