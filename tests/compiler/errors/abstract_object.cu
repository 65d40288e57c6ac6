struct Shape {
    virtual int sides() = 0;
};

int main()
{
    Shape shape; // error: no 'Shape' can be made, since it does not define 'sides()'
}
