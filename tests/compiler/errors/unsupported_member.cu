#include <fstream>

int main()
{
    std::ifstream("data").rdbuf(); // error: the member 'rdbuf' of 'std::ifstream' is not supported
}
