void *operator new(size_t size) { return malloc(size); }
int main()
{
    [] { return new int; }(); // error: your own operator new in a lambda
}
