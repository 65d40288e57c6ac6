// Which function a name means: in templates, among friends, and for conversions and operators.
#include "check.h"
#include <initializer_list>

BOTH int width(double) { return 8; }
template <class T> BOTH int early(T value) { return width(value) + width(2); }
BOTH int width(int) { return 4; }

namespace space {
template <class T> BOTH int pick(T) { return 1; }
template <class T> BOTH int plain(T value) { return pick(value); }
template <class T> BOTH int qualified(T value) { return space::pick(value); }
struct Near {};
BOTH int pick(Near) { return 2; }
}
struct Far {};
namespace space { BOTH int pick(Far) { return 3; } }

namespace boxes { template <class T> struct Crate {}; }
BOTH int weigh(...) { return 0; }
template <class T> BOTH int weigh_later(T value) { return weigh(&value); }
BOTH int weigh(boxes::Crate<boxes::Crate<Far>> *) { return 1; }

BOTH int depth(double) { return 0; }
BOTH int depth(int n) { return n ? 1 + depth(n - 1) : 1; }
template <class T> struct Shape { BOTH int sides(); };
template <class T> struct Shape<T *> { BOTH int sides(); };
template <class T> BOTH int Shape<T>::sides() { return 3; }
template <class T> BOTH int Shape<T *>::sides() { return 4; }

BOTH int greet(int) { return 1; }
BOTH int wave(int) { return 1; }
struct Host {
    friend BOTH int greet(char) { return 2; }
    friend BOTH int greet(Host) { return 3; }
    friend BOTH int wave(char);
};
BOTH int wave(char) { return 2; }

struct Base { int copies = 0; BOTH Base() {} BOTH Base(const Base &b) : copies(b.copies + 1) {} };
struct Derived : Base {};
struct Holder { Derived held; BOTH operator const Derived &() { return held; } };
struct Maker { BOTH operator Base() { return Base(); } };
struct Whole { BOTH operator int() const { return 1; } };
struct Real : Whole { BOTH operator double() const { return 2.5; } };
struct Any {
    BOTH operator int() { return 1; }
    template <class T> BOTH operator T() { return 2; }
};
struct Moody { BOTH operator int() const { return 1; } BOTH operator long() { return 2; } };
struct Two { BOTH operator int() { return 1; } BOTH operator float() { return 2; } };

struct Sum { int total; BOTH Sum &operator,(int more) { total += more; return *this; } };
struct Greedy { int how = 0; BOTH Greedy() {} template <class T> BOTH Greedy(T &) : how(1) {} };
struct Listed {
    int how;
    BOTH Listed(int, int) : how(1) {}
    template <class T> BOTH Listed(std::initializer_list<T>) : how(2) {}
};
enum Letter : char { A = 'a' };
BOTH int kind(char) { return 1; }
BOTH int kind(int) { return 2; }

struct Noted {
    int *log, digit;
    BOTH Noted &operator=(const Noted &) { *log = *log * 10 + digit; return *this; }
};
struct Target { BOTH virtual void operator+=(const Target &) {} };
struct Row { Noted items[2]; };
struct alignas(64) Line { char byte; BOTH ~Line() {} };
struct alignas(4096) Page { char byte; };
struct [[gnu::packed]] Tight { char c; int i; };
struct __attribute__((aligned)) Loose { char c; };

template <auto value> BOTH int bytes() { return sizeof value; }
enum Wrapping { ONE = 1u, BELOW = ONE - 2 };
struct Bits { unsigned low : 3; int middle : 9, high : 12; char after; };

BOTH void names()
{
    CHECK(early(1) == 16 && depth(2) == 3);
    CHECK(Shape<int>().sides() == 3 && Shape<int *>().sides() == 4);
    CHECK(space::plain(space::Near()) == 2 && space::plain(Far()) == 1);
    CHECK(space::qualified(space::Near()) == 1);
    CHECK(weigh_later(boxes::Crate<boxes::Crate<Far>>()) == 1);
    CHECK(greet('a') == 1 && greet(Host()) == 3 && wave('a') == 2);
    const int level = 1;
    {
        auto get = [=](auto more) { return level + more; };
        const int level = 5;
        CHECK(get(level) == 6);
    }

    Holder holder;
    const Base &base = holder;
    Maker maker;
    Base made(maker);
    CHECK(&base == &holder.held && made.copies == 0);
    int whole = Real(), any = Any(), moody = Moody();
    double real = Real();
    CHECK(whole == 1 && real == 2.5 && any == 1 && moody == 2);
    CHECK(Two().operator int() == 1 && Two().operator float() == 2);

    const Moody fixed = {};
    CHECK([fixed]() mutable { return (int)fixed; }() == 1);
    CHECK([copy = fixed]() mutable { return (int)copy; }() == 2);

    Sum sum = {0};
    sum, 1, 2;
    CHECK(sum.total == 3);
    Base other;
    const Base &chosen = sum.total ? holder.held : other;
    CHECK(&chosen == &holder.held);
    Base &&moved = sum.total ? static_cast<Base &&>(other) : static_cast<Base &&>(holder.held);
    auto [total] = sum;
    alignas(32) int wide;
    CHECK(&moved == &other && __is_same(decltype(total), int) && __alignof__(wide) == 32);
    Greedy first, second(first);
    CHECK(second.how == 1 && Listed{1, 2}.how == 2 && kind(A) == 1);

    int log = 0;
    Row row = {{{&log, 1}, {&log, 2}}}, same = row;
    row = same;
    Target target;
    int order = 0;
    (order = order * 10 + 1, target) += (order = order * 10 + 2, target);
    CHECK(order == 21);
    int pair[] = {7, 8}, turn = 0;
    CHECK(log == 12 && (turn++)[(turn *= 3, pair)] == 7 && turn == 3);
    CHECK(bytes<1>() == 4 && bytes<1L>() == 8 && (long)BELOW == 0xffffffff);
    Bits bits = {5, -200, -1000, 'x'};
    bits.low /= -1;
    CHECK(bits.low == 3 && bits.middle == -200 && ++bits.high == -999 && bits.after == 'x');
    CHECK(sizeof(Tight) == 5 && alignof(Loose) == 16);
#ifndef __CUDA_ARCH__
    Line *lines = new Line[3];
    Page *page = new Page;
    CHECK((size_t)lines % 64 == 0 && (size_t)page % 4096 == 0);
    delete[] lines;
    delete page;
#endif
}

RUN_ON_BOTH_SIDES(names)
