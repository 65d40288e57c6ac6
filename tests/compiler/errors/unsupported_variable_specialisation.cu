template <class T> constexpr int width = 1;
template <> constexpr int width<int> = 2;
int main() { return width<int>; } // error: specialising a variable template is not supported
