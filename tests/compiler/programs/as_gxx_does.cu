// Forms that are easy to compile into something else. g++ passes every check.
#include "check.h"
#include <initializer_list>
#include <new>
#include <string.h>
#include <tuple>
#include <type_traits>
#include <utility>

const int LOW = 3, HIGH = 9;
int row[true ? LOW : HIGH];

void references_to_conditionals(bool yes)
{
    int value = 1;
    const int fixed = 5;
    const int &first = yes ? value : fixed, &second = !yes ? value : yes ? fixed : LOW;
    value = 2;
    CHECK(first == 2 && &second == &fixed);
    const int &chosen = yes ? value : throw 1;
    CHECK(&chosen == &value);
    [&] {
        int sized[fixed];
        const int &same = fixed;
        CHECK(&same == &second && [=] { return fixed; }() == sizeof sized / sizeof(int));
    }();
}

int alive, moves;
struct Counted {
    Counted(int = 0) { alive++; }
    Counted(Counted &&) { alive++, moves++; }
    ~Counted() { alive--; }
};
struct View {
    const Counted &seen;
    std::initializer_list<Counted> more{1, 2};
    int count;
    View() : seen(Counted()) { count = alive; }
};
struct Taker {
    Taker(Counted) {}
};
struct Heir : Taker {
    using Taker::Taker;
};

struct Settings {
    int size;
    const char *name;
    int late[2];
};
extern Settings settings;
int early = settings.size + strlen(settings.name) + settings.late[0] + settings.late[1];
Settings settings = {10, "abc", {early, 100}};

struct Nested {
    int depth = 0;
    Nested() = default;
    Nested(std::initializer_list<Nested> inner) : depth(inner.begin()->depth + 1) {}
};
struct Defaulted {
    Defaulted() = default;
    int x, y;
};

struct __attribute__((packed)) Tight {
    char tag;
    int value;
};
enum __attribute__((packed)) Small { LITTLE = 200 };
enum Signed { BELOW = -200 } __attribute__((packed));
static_assert(sizeof(Small) == 1 && sizeof(Signed) == 2);

template <class T, int N> struct Stack {
    const char *push(const T &item, long at) const { return __PRETTY_FUNCTION__; }
};
template <class T> const char *name_of(T *) { return __PRETTY_FUNCTION__; }

struct Reversed {
    int first, second;
    template <size_t index> int get() const { return index ? first : second; }
};
template <> struct std::tuple_size<Reversed> : std::integral_constant<size_t, 2> {
};
template <size_t index> struct std::tuple_element<index, Reversed> {
    typedef int type;
};

template <class... Numbers> int made_from(Numbers... numbers)
{
    std::pair<int, int> pair(std::forward<Numbers>(numbers)...);
    return (std::is_integral<Numbers>::value && ...) ? pair.second : 0;
}

int taker(const char *const &, const int &) { return 1; }
template <class Text, class Number> int taker(Text &&, Number &&) { return 2; }

int tickets;
thread_local int ticket = ++tickets * 10;

size_t released;
struct Sized {
    char bytes[24];
    static void operator delete(void *memory, size_t size) { released = size, ::operator delete(memory); }
};

int allocations;
struct Own {
    static void operator delete(void *) { allocations += 100; }
};

void allocation(int count)
{
    int before = allocations;
    ::delete new Own;
    CHECK(allocations == before + 1);
    operator delete[](operator new[](4));
    CHECK(allocations == before + 2);
    try {
        new int[count]{1, 2, 3};
        CHECK(false);
    } catch (const std::bad_array_new_length &) {
    }
}

int main(int argc, char **)
{
    references_to_conditionals(argc);
    CHECK(View().count == 3 && alive == 0);
    Heir heir(1);
    Counted direct({7});
    CHECK(moves == 0);
    CHECK(early == 113 && settings.late[0] == 113);
    CHECK(Nested{Nested()}.depth == 1 && Defaulted{1, 2}.y == 2);
    Tight tight = {'a', 1};
    const int &copy = tight.value;
    tight.value = 2;
    CHECK(copy == 1);
    CHECK(!strcmp(Stack<float, 4>().push(1, 2), "const char* Stack<T, N>::push(const T&, long int) "
                                                "const [with T = float; int N = 4]"));
    CHECK(!strcmp(name_of(&argc), "const char* name_of(T*) [with T = int]"));
    allocation(argc);

    int sum = 0, sized[argc + 1];
    if (sized[0] = sized[1] = 4; argc)
        for (int item : sized)
            sum += item;
    auto [x, y]{Defaulted{1, 2}};
    CHECK(sum == 8 && (+[] { return 2; })() == y && [z(x)] { return z; }() == 1);
    auto [front, back] = Reversed{1, 2};
    CHECK(front == 2 && back == 1);
    CHECK(made_from(1, 2L) == 2 && taker("text", 0) == 2);
    [&] { decltype(sum) own = sum; own++; }();
    CHECK(sum == 8);
    CHECK(tickets++ == 0 && ticket == 20 && ticket == 20);
    delete new Sized;
    CHECK(released == 24);
    int before = alive;
    {
        Counted &&kept = argc ? static_cast<Counted &&>(1) : static_cast<Counted &&>(2);
        CHECK(alive == before + 1 && moves == 0);
    }
    CHECK(alive == before);
    printf("done\n");
}

// These replace the library's for the code above them too.
void *operator new(size_t size) { return allocations++, __builtin_malloc(size); }
void operator delete(void *memory) noexcept { __builtin_free(memory); }
