template <class T> struct Box {};
template <class T> struct Kind { enum { value = 1 }; };
template <template <class> class C> struct Kind<C<int>> { enum { value = 2 }; }; // error: template template
int main() { return Kind<Box<int>>::value; }
