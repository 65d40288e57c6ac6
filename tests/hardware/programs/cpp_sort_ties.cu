// The order in which std::sort leaves equal items.
#include <stdio.h>

#include <algorithm>
#include <vector>

int main() {
    std::vector<std::pair<int, int>> v;
    for (int i = 0; i < 60; i++) v.push_back({i * 7 % 5, i});
    std::sort(v.begin(), v.end(), [](auto &a, auto &b) { return a.first < b.first; });
    for (auto &[a, b] : v) printf("%d ", b);
}
