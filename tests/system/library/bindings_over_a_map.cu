// Ordinary C++17. The output is that of g++.
#include <iostream>
#include <map>
#include <string>
int main() {
    std::map<std::string, int> m;
    m["a"] = 1;
    for (const auto &[name, n] : m)
        std::cout << name << " " << n << "\n";
}
