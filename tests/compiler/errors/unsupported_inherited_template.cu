struct Base { Base(int) {} template <class T> Base(T) {} };
struct Derived : Base { using Base::Base; }; // error: inheriting a constructor template
int main() { Derived d(1.5); }
