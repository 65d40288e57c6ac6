// >> clamps on overflow, and reads neither hex nor "inf" as a float. The output is that of g++.
#include <iostream>
#include <sstream>
int main() {
    int i;
    std::istringstream a("3000000000");
    a >> i;
    std::cout << i << "\n";
    float f;
    std::istringstream b("1e50");
    b >> f;
    std::cout << f << " " << b.fail() << "\n";
    int n = 0;
    std::istringstream c("3 4 info 5");
    while (c >> f)
        n++;
    std::cout << n << "\n";
    char x;
    std::istringstream d("0x5");
    d >> f;
    std::cout << f << "\n";
    bool t = false;
    std::istringstream e("true");
    e >> std::boolalpha >> t;
    std::cout << t << "\n";
}
