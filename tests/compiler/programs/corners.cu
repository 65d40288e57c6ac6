// Corners of C++ where a simpler reading would compute something else.
#include "check.h"

enum Colour { RED, GREEN, BLUE };
struct Bits {
    Colour colour : 2;
    unsigned long small : 3;
};
struct Gapped {
    char letter;
    int : 4;
};
union Preset {
    char letter;
    long number = -42;
};

BOTH int pick() { return 1; }
struct Picker {
    BOTH int pick() { return 2; }
    BOTH int own() { return 3; }
};
template <class Base> struct Chooser : Base {
    BOTH int own() { return 4; }
    using Base::own;
    BOTH int choose() { return pick(); }
};

struct Counted {
    int *alive;
    static const int limit = 9;
    BOTH Counted(int *alive) : alive(alive) { ++*alive; }
    BOTH ~Counted() { --*alive; }
    BOTH Counted &operator=(int value) { return *alive = value, *this; }
};
struct Holder {
    const Counted &held;
};

template <class T> BOTH int constness(T &) { return 0; }
template <class T> BOTH int constness(const T &) { return 1; }

BOTH void run()
{
    Bits bits = {BLUE, 1};
    CHECK(bits.colour == BLUE && bits.small - 2 < 0 && sizeof(Gapped) == 2);
    CHECK(Preset{}.number == -42 && Preset{4}.letter == 4);
    CHECK(Chooser<Picker>().choose() == 1 && Chooser<Picker>().own() == 4);

    int alive = 0, step = 0;
    {
        Holder holder = {&alive};
        Counted &&moved = static_cast<Counted &&>(Counted(&alive));
        CHECK(alive == 2);
    }
    CHECK(alive == 0);
    CHECK(constness(alive) == 0 && constness(static_cast<const int &>(alive)) == 1);
    Counted counted(&alive);
    CHECK((step++, counted).limit == 9 && step == 1);
    (step = 5, counted) = step + 1;
    CHECK(alive == 2);
}

RUN_ON_BOTH_SIDES(run)
