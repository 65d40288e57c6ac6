template <class T> long double kind(T *) { return 1; } // error: long double is not supported
int kind(const void *) { return 2; }
int main(int argc, char **) { return kind(&argc); }
