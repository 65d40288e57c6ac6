struct A { A() { puts("made"); } };
struct B : virtual A {} unused; // error: virtual inheritance is not supported
int main() {}
