// Pairs and tuples of references, keys of another type, and a program's own operator new.
#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <memory>
#include <numeric>
#include <set>
#include <tuple>
#include <vector>
using namespace std;

int allocations;
size_t bytes;
void *operator new(size_t size) { return allocations++, bytes += size, malloc(size); }
void *operator new[](size_t size) { return cout << "not for containers", malloc(size); }
void operator delete(void *memory) noexcept { free(memory); }

int main()
{
    vector<int> v;
    for (int i = 0; i < 100; i++)
        v.push_back(i);
    string small = "short", large(40, 'x');
    large += "y";
    cout << allocations << ' ' << bytes << ' ';
    auto shared = make_shared<int>(1);
    cout << allocations << endl;

    int a = 1, b = 2, c = 3, d = 4;
    auto left = tie(a, b), right = tie(c, d);
    swap(left, right);
    cout << a << b << c << d;
    pair<int &, int &> p(a, b), q(c, d);
    p = q, q = make_pair(7, 8);
    tuple_element_t<1, tuple<int, double>> half = 0.5;
    cout << a << b << c << d << half << (make_tuple(1, "a"s) < make_tuple(2, "a")) << endl;

    set<int, less<>> numbers{1, 2, 3};
    function<int()> nothing;
    function<long()> wrapped = nothing;
    volatile int *watched = &a;
    cout << numbers.count(2.5) << *numbers.lower_bound(1.5) << (bool)wrapped << watched << endl;

    copy(v.begin(), v.begin() + 3, v.begin() + 1);
    inclusive_scan(v.begin(), v.begin() + 4, v.begin(), plus<>(), 10);
    char letters[] = "hi";
    small.append(letters, letters + 1).append({'x', 'y'});
    auto sixths = chrono::duration<int, ratio<1, 3>>(1) + chrono::duration<int, ratio<1, 2>>(1);
    cout << v[3] << small << +plus<char>()(100, 100) << gcd(-12L, 18) << sixths.count() << endl;
}
