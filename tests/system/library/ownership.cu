// Containers and pointers make, move and end their items as often as g++'s do, and keep them in place.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <optional>
#include <queue>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

#define SHOW(...) printf("%s = %ld\n", #__VA_ARGS__, (long)(__VA_ARGS__))

struct Loud {
    int id;
    Loud(int id = 0) : id(id) { printf("make %d\n", id); }
    Loud(const Loud &other) : id(other.id) { printf("copy %d\n", id); }
    Loud(Loud &&other) noexcept : id(other.id) { printf("move %d\n", id); }
    Loud &operator=(const Loud &other) { printf("assign %d\n", id = other.id); return *this; }
    ~Loud() { printf("end %d\n", id); }
};
struct Louder : Loud { ~Louder() { puts("end louder"); } };
struct Pinned { Pinned() {} Pinned(const Pinned &) = delete; };
struct Shape { virtual ~Shape() {} virtual int sides() = 0; };
struct Square : Shape { int sides() { return 4; } };

template <class Items> void show_all(const Items &items)
{
    for (auto item : items)
        printf("%d ", item);
    puts("");
}

void lifetimes()
{
    vector<Loud> items, others(2);
    items.emplace_back(1);
    items.push_back(items[0]);
    others = items;
    { map<int, Loud> named; named[3]; named.try_emplace(3, 4); }
    { queue<Loud> waiting; waiting.emplace(5); }
    { pair<Loud, int> both(6, 1); }
    { optional<Loud> maybe; maybe.emplace(7); }
    shared_ptr<Loud> shared = make_shared<Louder>(), taken = std::move(shared);
    unique_ptr<Shape> shape = make_unique<Square>();
    SHOW(!shared && taken.use_count() == 1 && shape->sides() == 4);
    SHOW(vector<Pinned>(3).size());
    SHOW(shared_ptr<Shape>(std::move(shape))->sides());
    SHOW(new (nothrow) Loud[(size_t)atoi("1") << 50] == nullptr);
}

void places()
{
    deque<int> line{1, 2, 3};
    stack<int> pile;
    pile.push(9);
    int &second = line[1], &bottom = pile.top();
    line.pop_front();
    for (int i = 0; i < 200; i++)
        line.push_back(i), line.push_front(-i), pile.push(i);
    SHOW(second * 10 + bottom);
    sort(line.begin(), line.end());
    line.erase(line.begin(), line.begin() + 198);
    line.erase(line.begin() + 4, line.end() - 1);
    line.insert(line.begin() + 1, 7);
    show_all(line);
    auto head = line.begin();
    deque<int> swapped{5};
    line.swap(swapped);
    SHOW(*head);

    vector<int> numbers(3);
    int *first = numbers.data();
    numbers.assign(3, 5);
    numbers = {6, 7};
    SHOW(*first);
}

void moves()
{
    vector<unique_ptr<int>> boxes;
    for (int i = 0; i < 8; i++)
        boxes.push_back(make_unique<int>(i));
    boxes.erase(remove_if(boxes.begin(), boxes.end(), [](auto &box) { return *box == 3; }), boxes.end());
    stable_sort(boxes.begin(), boxes.end(), [](auto &a, auto &b) { return *a % 2 < *b % 2; });
    for (auto &box : boxes)
        SHOW(*box);
    list<int> chain{5, 3, 3, 8, 1};
    chain.sort(), chain.unique(), chain.reverse(), chain.remove(5);
    show_all(chain);
    vector order{1, 2, 2};
    while (next_permutation(order.begin(), order.end()))
        show_all(order);
}

template <class Items> decltype(auto) first_of(Items &items) { return items[0]; }
template <class T> struct Unused { static Loud loud; static int number; };
template <class T> Loud Unused<T>::loud(8);
template <class T> int Unused<T>::number = 9;

void ranges()
{
    vector<int> heap{3, 1, 4, 1, 5, 9, 2, 6}, others{1, 2, 7}, found;
    first_of(heap) = Unused<int>::number;
    SHOW(priority_queue<int>(heap.begin(), heap.end()).top());
    make_heap(heap.begin(), heap.end());
    show_all(heap);
    sort_heap(heap.begin(), heap.end());
    set_union(heap.begin(), heap.end(), others.begin(), others.end(), back_inserter(found));
    set_intersection(heap.begin(), heap.end(), others.begin(), others.end(), back_inserter(found));
    set_difference(heap.begin(), heap.end(), others.begin(), others.end(), back_inserter(found));
    replace_if(found.begin(), found.end(), [](int n) { return n > 8; }, 0);
    show_all(found);
    SHOW(*adjacent_find(heap.begin(), heap.end()) + *equal_range(heap.begin(), heap.end(), 1).second);
    SHOW(minmax(heap[3], heap[0]).first + apply([](int a, int b) { return a - b; }, tuple(5, 2)));
    map<int, int> table{{1, 1}, {2, 2}, {3, 3}};
    table.insert_or_assign(3, 4);
    table.insert(table.end(), {4, minmax({3, 1, 2}).second});
    SHOW(table[4] + transform_reduce(others.begin(), others.end(), others.begin(), 0));
    table.erase(table.begin(), table.find(3));
    SHOW(table.begin()->second + empty(table) + *data(heap));
}

struct Cell {
    int row, column;
    bool operator==(Cell other) const { return row == other.row && column == other.column; }
    bool operator<(Cell other) const { return row < other.row; }
};
struct ByRow { size_t operator()(Cell cell) const { return hash<int>()(cell.row); } };
constexpr size_t operator""_KiB(unsigned long long count) { return count << 10; }

int main()
{
    lifetimes();
    places();
    moves();
    ranges();
    unordered_map<Cell, int, ByRow> cells;
    cells[{1, 2}]++, cells[{1, 3}]++, cells[{1, 2}]++;
    SHOW(cells.size() * 10 + cells[{1, 2}]);
    SHOW(cells.erase({1, 4}) + cells.count({1, 3}));
    SHOW(unordered_set<string>{"a", "b"} == unordered_set<string>{"b", "a", "b"});
    chrono::duration span = 2s + 5ms;
    array pairs = {pair{1, 2.5}, pair{3, 4.5}};
    SHOW(span.count() + "a\0b"s.size() + 1_KiB + pairs[1].first);
    SHOW(optional<int>().value_or(4) + *optional(2));
    SHOW(is_pointer<int *const>::value && !is_const<int &>::value && !is_base_of<int, int>::value);
    SHOW(!function<int(int)>((int (*)(int)) nullptr));
    SHOW(span.count() ? 1 : throw 2);
    string text = "a";
    SHOW((text = {}).size());
}
