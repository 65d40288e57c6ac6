// Maps, sets, queues, tuples and bit sets.
#include <stdio.h>

#include <map>
#include <set>
#include <queue>
#include <stack>
#include <tuple>
#include <deque>
#include <string>
#include <bitset>
#include <iostream>
#include <unordered_map>
#include <unordered_set>
using namespace std;

tuple<int, float, string> f() { return {1, 2.5f, "x"}; }

int main() {
    map<string, int> m{{"b", 2}};
    m["a"]++;
    m.insert({"c", 3});
    m.emplace("d", 4);
    m.erase("b");
    for (auto &[k, v] : m) cout << k << v;
    cout << m.count("a") << (m.find("z") == m.end()) << m.at("c") << m.rbegin()->first << '\n';
    set<int, greater<int>> s{3, 1, 3, 8};
    cout << s.insert(3).second << *s.begin() << s.size() << *s.lower_bound(5) << '\n';
    queue<int> q;
    q.push(1);
    q.push(2);
    q.pop();
    stack<int> st;
    st.push(4);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> pq;
    for (int i = 0; i < 9; i++) pq.push({i * 5 % 7, i});
    pq.pop();
    deque<int> d{1, 2};
    d.push_front(0);
    d.pop_back();
    cout << q.front() << st.top() << pq.top().second << d[0] << d.size() << '\n';
    auto [a, b, c] = f();
    int x;
    string y;
    tie(x, ignore, y) = f();
    auto t = make_tuple(1, 'c');
    get<0>(t)++;
    cout << a << b << c << x << y << get<0>(t) << (t < make_tuple(2, 'd')) << bitset<8>(37)
         << bitset<32>(0xff).count() << '\n';
    unordered_map<int, int> u;
    u[5] += 2;
    unordered_set<int> us{1, 1, 2};
    cout << u[5] << us.size() << endl;
}
