// vector<bool>, bitset, string and string_view, and the algorithms whose order is left open.
#include <algorithm>
#include <bitset>
#include <deque>
#include <iostream>
#include <list>
#include <numeric>
#include <set>
#include <string>
#include <vector>
using namespace std;

template <class Items> void show(const Items &items)
{
    for (auto item : items)
        cout << item << ' ';
    cout << '\n';
}

int main()
{
    vector<bool> f(5), g{true, false, true};
    auto first = f[0];
    first = true, f[1] = f[0], f[4].flip();
    for (auto flag : g)
        flag = !flag;
    for (auto &&flag : f)
        flag = !flag;
    show(f), show(g), swap(f[0], f[2]), f.insert(f.begin() + 1, g.begin(), g.end()), f.erase(f.end() - 1), show(f);
    reverse(f.begin(), f.end()), show(f), sort(f.begin(), f.end()), show(f), fill(g.rbegin(), g.rend() - 1, true), show(g);
    vector<vector<bool>> grid(2, vector<bool>(70, true));
    grid[1][3] = false;
    cout << count(f.begin(), f.end(), true) << accumulate(g.begin(), g.end(), 0) << (grid[0] == grid[1]) << grid[0].capacity()
         << find(f.cbegin(), f.cend(), true) - f.cbegin() << (f[7] ? f[0] + f[7] : 9) << vector<bool>(f.begin(), f.end()).back() << endl;

    bitset<70> b("1011");
    auto bit = b[2];
    bit = true;
    cout << (b << 64 | b) << ' ' << (~b >> 3).count() << (b ^ b << 1).to_ulong() << (b & bitset<70>(6)).to_ulong() << sizeof b << endl;

    string s = "hello", t;
    s.append(s, 1, 3).append(2, '!').insert(0, s, 2, 2).replace(1, 1, 3, '-').append(s.begin(), s.begin() + 2).append("xyz", 2);
    s.replace(s.begin(), s.begin() + 1, "AB"), s.insert(s.end(), 2, '.'), s.insert(s.begin(), '>'), t.assign(s, 3);
    cout << s << t << s.capacity() << ' ' << string().capacity() << ' ' << s.compare("a") << string("ab").compare("abcd") << ("a" < s) << endl;
    string taken = std::move(s);
    s += 'x', s += "y"s, t = 'q', t += 65;
    string_view view = taken;
    view.remove_prefix(2);
    cout << s << t << view.substr(1, 4) << view.find("ell") << (view == "x") << string(view).size() << taken.find_last_not_of(".") << endl;

    for (int size : {3, 17, 60}) {
        vector<int> v(size);
        generate(v.begin(), v.end(), [] { return rand() % 100; });
        int comparisons = 0;
        auto by_tens = [&](int a, int b) { return comparisons++, a / 10 < b / 10; };
        auto w = v;
        nth_element(w.begin(), w.begin() + size / 2, w.end(), by_tens), show(w), w = v;
        partial_sort(w.begin(), w.begin() + size / 3, w.end(), by_tens), show(w);
        deque<int> d(v.begin(), v.end());
        sort(d.rbegin(), d.rend(), by_tens), show(d);
        max_element(v.begin(), v.end(), by_tens), lower_bound(d.rbegin(), d.rend(), 50, by_tens);
        vector<float> parts(v.begin(), v.end());
        for (float &part : parts)
            part = 1 / (part + 3);
        printf("%d %a\n", comparisons, reduce(parts.begin(), parts.end()));
    }
    set<int> odd;
    list<int> l{1, 2, 3, 5};
    copy_if(l.begin(), l.end(), inserter(odd, odd.end()), [](int n) { return n % 2; });
    show(odd), rotate(l.begin(), lower_bound(l.begin(), l.end(), 3), l.end()), show(l);
}
