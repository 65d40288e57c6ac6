// Where a derived class puts its members. The sizes are g++'s.
#include "check.h"

#define AFTER(Name, bytes, ...)       \
    struct Name {                     \
        __VA_ARGS__;                  \
        char last;                    \
    };                                \
    struct Name##More : Name {        \
        char more;                    \
    };                                \
    static_assert(sizeof(Name##More) == bytes, #Name);

AFTER(Plain, 12, int first)
AFTER(Built, 8, int first; BOTH Built() {})
AFTER(Defaulted, 12, int first; Defaulted() = default)
AFTER(Hidden, 8, private : int first; public : typedef int Unused)
AFTER(Preset, 8, int first = 1)
AFTER(Destroyed, 8, int first; ~Destroyed() {})
AFTER(Holder, 12, Built first)
AFTER(Referrer, 16, int &first)
AFTER(Virtual, 16, virtual void f() {})

struct Third : PlainMore {
    char third;
};
static_assert(sizeof(Third) == 12, "");

struct Empty {};
struct Inner : Empty {
    int value;
};
struct Outer : Empty {
    Inner inner;
};
static_assert(sizeof(Inner) == 4 && sizeof(Outer) == 8, "");

BOTH void run()
{
    BuiltMore whole;
    whole.more = 3;
    Built other[2];
    memset(other, 1, sizeof other);
    Built &part = whole;
    part = other[1];
    CHECK(whole.last == 1 && whole.more == 3);
    BuiltMore copy = whole;
    CHECK(copy.more == 3 && &copy.more == &copy.last + 1);
}

RUN_ON_BOTH_SIDES(run)
