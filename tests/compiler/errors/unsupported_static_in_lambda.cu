int main()
{
    auto count = [] { static int n; return ++n; }; // error: a lambda that becomes a function pointer
    int (*pointer)() = count;
    return count() + pointer();
}
