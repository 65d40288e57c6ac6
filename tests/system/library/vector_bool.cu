// `auto` of a vector<bool> element refers to it. The output is that of g++.
#include <algorithm>
#include <iostream>
#include <vector>
int main() {
    std::vector<bool> f(3, false), g(3, true);
    auto first = f[0];
    first = true;
    for (auto b : g)
        b = false;
    std::cout << f[0] << " " << std::count(g.begin(), g.end(), true) << "\n";
}
