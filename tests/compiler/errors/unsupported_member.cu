#include <fstream>

int main()
{
    std::ifstream("data").imbue(0); // error: the member 'imbue' of 'std::ifstream' is not supported
}
