#include <algorithm>
#include <array>
#include <functional>
#include <iostream>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

template <class Items> void show(const Items &items)
{
    for (const auto &item : items)
        std::cout << item << ' ';
    std::cout << '\n';
}

struct Counted {
    static int alive;
    int value;
    Counted(int value = 0) : value(value) { alive++; }
    Counted(const Counted &other) : value(other.value) { alive++; }
    ~Counted() { alive--; }
};
int Counted::alive = 0;

static int twice(int x) { return 2 * x; }

int main()
{
    std::vector<int> v(8), w = {5, 3, 9};
    std::iota(v.begin(), v.end(), 1);
    v.insert(v.begin() + 2, w.begin(), w.end());
    v.erase(v.begin());
    v.push_back(v[0]);
    show(v);
    std::sort(v.rbegin(), v.rend());
    v.erase(std::unique(v.begin(), v.end()), v.end());
    std::reverse(v.begin(), v.end());
    std::transform(v.begin(), v.end(), std::back_inserter(w), twice);
    w.erase(std::remove_if(w.begin(), w.end(), [](int x) { return x % 3 == 0; }), w.end());
    std::partial_sum(w.begin(), w.end(), w.begin());
    show(w);
    std::cout << std::accumulate(v.begin(), v.end(), 0.5) << ' ' << std::accumulate(v.begin(), v.end(), 1, std::multiplies<int>()) << ' '
              << *std::max_element(w.begin(), w.end()) << ' ' << std::lower_bound(v.begin(), v.end(), 6) - v.begin() << ' '
              << std::count(v.begin(), v.end(), 4) << (v == w) << (v < w) << std::max({1, 7, 2}) << '\n';

    std::vector<std::vector<float>> grid(2, std::vector<float>(3, 1.5f));
    grid[1][2] = 4;
    grid.resize(3);
    show(grid[1]);
    std::vector<std::pair<std::string, int>> names = {{"pear", 2}, {"fig", 2}};
    names.emplace_back("apple", 1);
    names.push_back(std::make_pair("kiwi", 0));
    std::sort(names.begin(), names.end(), [](const auto &a, const auto &b) { return a > b; });
    for (auto &name : names)
        std::cout << name.first << name.second;
    std::array<int, 4> four = {4, 1, 3, 2};
    std::sort(std::begin(four), std::end(four), std::greater<int>());
    show(four);

    {
        std::vector<Counted> counted(3);
        counted.push_back(Counted(1));
        counted.erase(counted.begin());
        auto one = std::make_unique<Counted>(7);
        std::unique_ptr<Counted[]> many(new Counted[2]);
        std::shared_ptr<Counted> shared = std::make_shared<Counted>(8), again = shared;
        std::unique_ptr<Counted> moved = std::move(one);
        std::cout << Counted::alive << !one << moved->value << many[1].value << again.use_count() << ' ';
    }
    std::unique_ptr<void, decltype(&free)> raw(malloc(1), free);
    int offset = 3;
    std::function<int(int)> f = twice, g = [&](int x) { return x + offset; };
    std::cout << Counted::alive << f(g(1)) << '\n';
}
