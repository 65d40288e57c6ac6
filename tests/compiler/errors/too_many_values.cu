int main()
{
    int a[2] = {1, 2, 3}; // error: more values here than 'int[2]' holds
}
