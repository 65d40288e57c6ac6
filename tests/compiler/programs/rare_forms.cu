// Valid C++ that is seldom written, and that is easy to take for a mistake.
#include "check.h"
#include <ciso646>
#include <stddef.h>
#include <type_traits>

extern "C" int snprintf(char *, size_t, const char *...);
int first_of(int first...) { return first; }

#define _letters 0
size_t operator""_letters(const char *, size_t length) { return length; }

struct Greedy {
    int copies = 0;
    Greedy() {}
    Greedy(Greedy &other) : copies(++other.copies) {}
};
struct HoldsGreedy {
    Greedy part;
};
Greedy returned()
{
    Greedy local;
    return local;
}

struct Metres {
    int value;
    Metres(int value) : value(value) {}
};
struct Track {
    Metres length;
    Track(Metres length) : length(length) {}
};

struct Slot {
    int *place;
    void operator=(int value) const { *place = value; }
    int operator&() const { return 0; }
    ~Slot() {}
};
struct Row {
    long head;
    Slot slot;
};

int seven() { return 7; }
struct Callable {
    typedef int (&Function)();
    operator Function() const { return seven; }
};

struct Maths {
    static int twice(int x) { return 2 * x; }
    int run() { return [] { return twice(4); }(); }
};

template <class... T> int count_of(T...) { return sizeof...(T); }
template <class... T> int bytes_of() { return ([] { return sizeof(T); }() + ...); }
template <bool B> constexpr bool truth = B;

template <class T> int prefers(T, int = 0) { return 1; }
template <class T> int prefers(T *, char = 0) { return 2; }
template <int N> int takes() { return 1; }
template <int *P> int takes() { return 2; }

template <class T> struct Grid {
    template <class U> int operator%(U) { return 1; }
    static int (*maker)();
    static int made;
};
template <class T> int operator%(T, Metres) { return 2; }
template <class T> int (*Grid<T>::maker)() = seven;
template <class T> int Grid<T>::made(seven());
template int Grid<char>::made;

struct Anything {
    template <class T> operator T *() { return nullptr; }
    template <class T> operator T();
};

template <class T> int pair_up(T) { return 1; }
template <class T, class U> int pair_up(T, U) { return 2; }
template <class U> int apply(int (*function)(int, U), U value) { return function(0, value); }

namespace shop
{
struct Item {};
int price(Item) { return 5; }
int total(int (*each)(Item)) { return each(Item()); }
} // namespace shop

char probe(int);
long probe(...);

int main()
{
    char text[4];
    CHECK(snprintf(text, sizeof text, "%d", 12) == 2 && first_of(3, 4) == 3);
    CHECK("four"_letters == 4 and sizeof(__UINT16_TYPE__) == 2);

    HoldsGreedy original, copy = original;
    CHECK(copy.part.copies == 1 && original.part.copies == 1 && returned().copies <= 1);
    CHECK(Track{{Metres{400}}}.length.value == 400);

    int target = 0;
    const Slot slot = {&target};
    slot = 9;
    CHECK(target == 9 && offsetof(Row, slot) == 8);
    CHECK(Callable()() == 7 && Maths().run() == 8);

    CHECK(count_of<long>(1, 'a', 2.0) == 3);
    CHECK((bytes_of<char, double>() == 9));
    CHECK(truth<bool((3 > 2))> && !truth<bool(!true)>);
    CHECK(prefers(&target) == 2 && takes<0>() == 1);
    CHECK(Grid<int>() % Metres(1) == 2);
    CHECK(Grid<int>::maker() == 7 && Grid<char>::made == 7);
    int *nothing = Anything();
    CHECK(!nothing && apply(pair_up<int>, 'c') == 2);

    CHECK(total(shop::price) == 5 && sizeof(probe(Metres(1))) == sizeof(long));
    int shop = 1;
    CHECK(shop::price({}) + shop == 6);
    printf("done\n");
}
