template <class T> struct Box {};
template <class T> int operator+(T, T) { return 1; }
template <class T, template <class> class C> int operator+(C<T>, C<T>) { return 2; } // error: template template
int main() { return Box<int>() + Box<int>(); }
