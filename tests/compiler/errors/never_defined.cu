int helper();

int main()
{
    return helper(); // error: 'helper' is declared but never defined
}
