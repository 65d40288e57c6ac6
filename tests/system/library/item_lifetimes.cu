// When containers copy, move and end their items, also if one of them throws.
#include <algorithm>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>
using namespace std;

template <bool is_safe> struct Loud {
    int id;
    Loud(int id = 0) : id(id) { cout << 'n' << id; }
    Loud(const Loud &other) : id(other.id) { cout << 'c' << id; }
    Loud(Loud &&other) noexcept(is_safe) : id(other.id) { cout << 'm' << id; }
    Loud &operator=(const Loud &other) { return cout << 'C' << (id = other.id), *this; }
    Loud &operator=(Loud &&other) { return cout << 'M' << (id = other.id), *this; }
    ~Loud() { cout << '~' << id; }
    bool operator<(const Loud &other) const { return id < other.id; }
};

#define STEP(...) cout << "\n" #__VA_ARGS__ ": "; { __VA_ARGS__; }

template <class T> void vectors()
{
    T one(1);
    vector<T> v;
    STEP(v.push_back(one); v.push_back(T(2)); v.emplace_back(3))
    STEP(v.insert(v.begin(), one); v.insert(v.begin() + 1, T(4)); v.emplace(v.begin() + 2, 5))
    STEP(v.insert(v.end() - 1, 2, one); v.erase(v.begin()); v.resize(10); v.resize(4); v.shrink_to_fit())
    STEP(vector<T> w{T(7), T(6)}; v.reserve(9); v.insert(v.begin(), w.begin(), w.end()); w = v; swap(v, w))
    STEP(sort(v.begin(), v.end()); reverse(v.begin(), v.end()); make_heap(v.begin(), v.end()); v.assign(2, one))
    STEP(vector<T> w(2, one); w.resize(3, one); v = std::move(w))
}

int alive, fuse;
struct Fragile {
    Fragile() { if (--fuse == 0) throw 1; alive++; }
    Fragile(const Fragile &) : Fragile() {}
    Fragile &operator=(const Fragile &) = default;
    ~Fragile() { alive--; }
};

template <class Action> void break_each_step(Action action)
{
    for (int step = 1; step < 25; step++) {
        fuse = step;
        try { action(); } catch (int) {}
        cout << alive;
    }
    cout << endl;
}

template <class C> void fill_sequence()
{
    C a(2);
    a.emplace_back(), a.resize(5), a.insert(next(a.begin()), a.back());
    C b = a;
}

int main()
{
    vectors<Loud<true>>(), vectors<Loud<false>>();
    typedef Loud<true> L;
    {
        L one(1);
        STEP(auto p = make_pair(one, L(2)); auto [a, b] = std::move(p))
        STEP(auto t = make_tuple(one, 5); L taken = get<0>(std::move(t)); tie(taken, ignore) = make_tuple(L(3), 1))
        STEP(auto p = make_pair(ref(one), 1); p.first.id = 8; get<0>(make_tuple(ref(one))).id++; cout << one.id)
        STEP(map<int, L> m; m[1]; m.emplace(2, 2); m.insert({3, one}); m.insert(make_pair(4, one)); m.try_emplace(1, 9); m[2] = one)
        STEP(set<L> s; s.insert(one); s.insert(one); s.insert(L(2)); s.emplace(2))
        STEP(unordered_map<int, L> m; m[1].id = 1; m.emplace(2, 2); for (auto &[k, v] : m) v.id++)
        STEP(list<L> l(2); l.push_front(one); list<L> k(1); k = l; l.resize(1))
        STEP(deque<L> d; for (int i = 0; i < 5; i++) d.emplace_back(i); d.erase(d.begin() + 1); d.erase(d.begin() + 2); d.emplace(d.begin() + 2, 7))
        STEP(optional<L> o; o = one; o = L(2); auto p = o; p = o; o = nullopt; o.emplace(3))
        STEP(function<void()> f = [one] {}; auto g = std::move(f); cout << !f)
        STEP(weak_ptr<L> w; { auto s = make_shared<L>(4); w = s; cout << w.lock().use_count(); } cout << w.expired() << !w.lock())
        STEP(vector<unique_ptr<L>> v; for (int i = 0; i < 3; i++) v.insert(v.begin(), make_unique<L>(i)))
    }
    cout << endl;
    break_each_step(fill_sequence<vector<Fragile>>), break_each_step(fill_sequence<deque<Fragile>>);
    break_each_step(fill_sequence<list<Fragile>>);
    break_each_step([] { map<int, Fragile> m; m[1], m[2], m[3]; auto copy = m; optional<Fragile> o; o.emplace(); });
    break_each_step([] { unordered_map<int, Fragile> m; m[1], m[2], m[3]; auto copy = m; });
}
