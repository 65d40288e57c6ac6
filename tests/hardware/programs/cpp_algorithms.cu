// Algorithms on vectors, and stream manipulators.
#include <stdio.h>
#include <stdint.h>

#include <vector>
#include <algorithm>
#include <numeric>
#include <string>
#include <iostream>
#include <iomanip>
#include <iterator>
#include <functional>
using namespace std;

template <class T> ostream &operator<<(ostream &o, const vector<T> &v) {
    for (auto &x : v) o << x << ' ';
    return o;
}

int main() {
    vector<int> v(12);
    iota(begin(v), end(v), -3);
    rotate(v.begin(), v.begin() + 5, v.end());
    v.erase(remove_if(v.begin(), v.end(), [](int x) { return x % 4 == 0; }), v.end());
    v.insert(v.begin() + 1, {7, 7});
    cout << v << endl;
    sort(v.rbegin(), v.rend());
    v.erase(unique(v.begin(), v.end()), v.end());
    vector<int> o(v.size());
    exclusive_scan(v.begin(), v.end(), o.begin(), 0);
    cout << o << inner_product(v.begin(), v.end(), o.begin(), 0L) << '\n';
    auto [lo, hi] = minmax_element(v.begin(), v.end());
    cout << *lo << *hi << max({1, 5, 2}) << clamp(9, 0, 4) << gcd(12, 18) << v.capacity() << '\n';
    vector<vector<float>> m(2, vector<float>(3, .5f));
    m[1].emplace_back(1e7);
    cout << m << '\n';
    vector<bool> b(3);
    b[1] = true;
    cout << boolalpha << b[1] << count(b.begin(), b.end(), true) << '\n';
    copy(v.begin(), v.end(), ostream_iterator<int>(cout, ","));
    cout << setw(8) << setfill('*') << left << hex << showbase << 255 << dec << fixed
         << setprecision(2) << right << setw(9) << 3.14159 << scientific << 1234.5 << defaultfloat
         << showpos << 1.0 << noshowpos << (uint8_t)65 << '\n';
    string s = string("ab") + to_string(1.5) + string(2, 'x');
    s.replace(0, 1, "ZZ");
    cout << s.substr(s.find('.')) << s.rfind("x") << '\n';
    stable_partition(v.begin(), v.end(), [](int x) { return x & 1; });
    nth_element(v.begin(), v.begin() + 2, v.end());
    cout << v[2] << transform_reduce(v.begin(), v.end(), 0, plus<>(), [](int x) { return x * x; })
         << accumulate(v.begin(), v.end(), 0, bit_xor<int>()) << endl;
}
