int main()
{
    return y1 + 1; // error: 'y1' is not declared
}
