template <class T> struct Box {
};
long double kind(Box<int>) { return 1; } // error: long double is not supported
template <class T> int kind(T) { return 2; }
int main() { return kind(1) + kind(Box<int>()); }
