#include <iostream>

int main()
{
    cout << 1; // error: did you mean 'std::cout'?
}
