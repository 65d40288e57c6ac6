template <class T> struct Box {};
template <class T> int kind(T) { return 1; }
template <template <class> class C> int kind(C<int>) { return 2; } // error: template template
int main() { return kind(Box<int>()); }
