// The user's own declarations are ordinary, whatever our headers call theirs.
#include "check.h"

namespace mine
{
template <class T> struct initializer_list {
    T first, second, third;
};

struct Bag {
    int count;
    Bag(initializer_list<int>) : count(-1) {}
    Bag(int, int) : count(2) {}
};

struct Shelf {
    int items[2];
    int spare;
};

struct dim3 {
    int x;
    dim3(int x) : x(x) {}
};

// It has no format, so nothing may be said of its arguments.
int counting_printf(const char *, ...) { return 7; }

int __throw(int value) { return value; }
} // namespace mine

int main()
{
    mine::initializer_list<int> list = {1, 2, 3};
    CHECK(list.third == 3);
    mine::Bag bag{4, 5};
    CHECK(bag.count == 2);

    mine::Shelf shelf = {{1, 2}, 3};
    auto &[items, spare] = shelf;
    CHECK(items[1] == 2 && spare == 3);

    mine::dim3 last = (list.first++, 9);
    CHECK(last.x == 9);
    CHECK(mine::counting_printf("%d", 1.5) == 7);
    CHECK((list.first ? mine::__throw(1) : 2) == 1);
    puts("done");
}
