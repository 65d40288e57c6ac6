struct A { A() { puts("made"); } };
struct B {};
struct Both : A, B {}; // error: multiple inheritance is not supported
Both unused;
int main() {}
