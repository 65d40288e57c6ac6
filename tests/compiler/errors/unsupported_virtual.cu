struct Shape {
    virtual int sides() { return 0; } // error: virtual functions are not supported
};

int main()
{
    Shape shape;
}
