template <class T> T larger(T a, T b) { return a > b ? a : b; }

int main()
{
    return larger(1, 2.0); // error: cannot be worked out from (int, double)
}
