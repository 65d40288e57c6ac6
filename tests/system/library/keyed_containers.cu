// Random work on maps and sets. Unordered ones must iterate as g++'s do.
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

template <class Map> void summarise(const Map &map)
{
    size_t sum = 0;
    for (const auto &[key, value] : map)
        sum = sum * 31 + hash<typename Map::key_type>()(key) + value;
    cout << map.size() << ':' << sum % 100000 << ' ';
}

template <class Map, class Make> void churn(Make key)
{
    Map map;
    for (int step = 1; step <= 600; step++) {
        int choice = rand() % 10;
        auto chosen = key(rand() % (step < 60 ? 12 : 300));
        if (choice < 4)
            map.insert({chosen, step});
        else if (choice < 6)
            map.emplace(chosen, step);
        else if (choice < 7)
            map.emplace_hint(map.find(chosen), chosen, step);
        else if (choice < 8)
            map.erase(chosen);
        else if (auto found = map.find(chosen); found != map.end() && map.count(chosen) == 1)
            map.erase(found);
        if (step % 50 == 0 || step == 20) {
            summarise(map);
            Map copy = map;
            cout << (copy == map);
            map = step % 100 ? copy : Map(copy.begin(), copy.end());
        }
    }
    cout << endl;
}

template <class Set> void show(const Set &set)
{
    for (auto &item : set)
        cout << item << ' ';
    cout << '(' << set.bucket_count() << ")\n";
}

int main()
{
    auto number = [](int n) { return n * 37 - 500; };
    auto word = [](int n) { return string(n % 11, 'w') + to_string(n); };
    churn<map<int, int>>(number), churn<multimap<int, int>>(number);
    churn<unordered_map<int, int>>(number), churn<unordered_multimap<int, int>>(number);
    churn<unordered_map<string, int>>(word), churn<unordered_multimap<string, int>>(word);

    unordered_set<int> numbers{5, 18, 3, 31, 44, 7};
    show(numbers), numbers.reserve(100), show(numbers), numbers.rehash(0), show(numbers);
    numbers.max_load_factor(0.25), numbers.insert(9), show(numbers);
    numbers = {1, 2, 3}, show(numbers), numbers.clear(), numbers.insert({8, 100, 4}), show(numbers);
    show(unordered_set<int>()), show(unordered_set<int>(20)), show(unordered_set<int>({1, 9, 4}, 4));
    show(unordered_multiset<int>{1, 2, 1, 8}), show(unordered_set<double>{0.5, -1, 0, 1e9}), show(unordered_set<char>{'a', 'z', 'n'});
    cout << hash<string>()("eight by") << ' ' << hash<float>()(1.5f) << ' ' << hash<string>()("") << endl;

    map<string, vector<int>> lists{{"b", {1}}, {"a", {2, 3}}};
    auto kept = lists.find("b");
    for (int i = 0; i < 100; i++)
        lists[word(i)].push_back(i);
    for (auto &[name, list] : lists)
        list.push_back(name.size());
    for (auto [name, list] : lists)
        list.clear();
    auto [where, is_new] = lists.insert({"b", {}});
    cout << kept->second.size() << (where == kept) << is_new << lists.rbegin()->first << prev(kept)->first << endl;
    auto by_last_digit = [](int a, int b) { return a % 10 < b % 10; };
    multiset<int, decltype(by_last_digit)> digits({21, 11, 5, 30}, by_last_digit);
    digits.insert(digits.find(1), 41), digits.insert(digits.begin(), 51), digits.insert(61);
    for (int digit : digits)
        cout << digit << ' ';
    set<int, greater<int>> falling{1, 5, 3};
    cout << *falling.lower_bound(4) << *falling.upper_bound(3) << endl;
}
