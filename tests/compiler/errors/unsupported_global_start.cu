int greet(double) { return puts("hello"); }
int unused = greet(1.0L); // error: long double is not supported
int main() {}
