struct B;
struct A { virtual void operator=(const B &) {} };
struct B : A {}; // error: an implicit operator= that overrides
int main() { B b; }
