class Counter { int n; };

int main()
{
    return Counter().n; // error: 'n' is private in 'Counter'
}
