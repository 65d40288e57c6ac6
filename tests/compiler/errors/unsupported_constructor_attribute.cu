__attribute__((constructor)) void greet() { puts("hello"); } // error: 'constructor' is not supported
int main() {}
