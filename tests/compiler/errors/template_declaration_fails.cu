template <class T> typename T::Item first(T items);

int main()
{
    first(3); // error: the template 'first' cannot take (int)
}
