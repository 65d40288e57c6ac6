struct Base { virtual ~Base() {} };
struct Own : Base { void operator delete(void *) {} }; // error: an operator delete that overrides
int main() { delete (Base *)new Own; }
