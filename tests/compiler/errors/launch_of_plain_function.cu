void add() {}

int main()
{
    add<<<1, 1>>>(); // error: 'add' is not a kernel
}
