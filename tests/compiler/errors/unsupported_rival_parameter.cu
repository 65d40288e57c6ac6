int kind(long double) { return 1; } // error: long double is not supported
int kind(...) { return 2; }
int main() { return kind(1.0); }
