// What an exception destroys on its way, and in which order.
#include "check.h"
#include <exception>
#include <stdlib.h>
#include <string.h>

char trace[100];
int length;

// Notes a capital when it is made, and a small letter when it ends. The letter X throws instead.
struct Noisy {
    char letter;
    Noisy(char letter) : letter(letter)
    {
        if (letter == 'X')
            throw 1;
        trace[length++] = letter;
    }
    Noisy(const Noisy &other) : Noisy(other.letter + 1) {}
    ~Noisy() { trace[length++] = letter + 'a' - 'A'; }
};

template <class Action> bool leaves(const char *expected, Action action)
{
    length = 0;
    try {
        action();
    } catch (int) {
        trace[length++] = '!';
    }
    trace[length] = 0;
    return !strcmp(trace, expected) || !printf("%s\n", trace);
}

char next_letter;
struct Counted : Noisy {
    Counted() : Noisy(next_letter++) {}
};

struct Parts : Noisy {
    Noisy first, second;
    Parts(char letter) : Noisy('A'), first('B'), second(letter) { Noisy local('X'); }
    Parts(int) : Noisy('A'), first('B'), second('C') {}
    Parts() : Parts(0) { throw 1; }
    ~Parts() { trace[length++] = '~'; }
};

struct Watched {
    Noisy first, second;
    Watched()
    try : first('A'), second('X') {
    } catch (int) {
        trace[length++] = '?';
    }
};

struct Pair {
    Noisy first, second;
};

struct Pooled : Counted {
    static void *operator new(size_t size) { return trace[length++] = '+', malloc(size); }
    static void operator delete(void *memory) { trace[length++] = '-', free(memory); }
    static void *operator new[](size_t size) { return operator new(size); }
    static void operator delete[](void *memory) { operator delete(memory); }
};

struct Touchy {
    Noisy member = 'T';
    ~Touchy() noexcept(false)
    {
        if (!std::uncaught_exceptions())
            throw 1;
    }
};

struct Careful {
    ~Careful()
    {
        try {
            Noisy inner('I');
            throw 2.0;
        } catch (double) {
            trace[length++] = '0' + std::uncaught_exceptions();
        }
    }
};

int use(const Noisy &) { return 0; }

Noisy named(bool fails)
{
    Noisy result('R');
    if (fails)
        throw 1;
    return result;
}

void locals_and_temporaries(bool yes)
{
    CHECK(leaves("ABba!", [] { Noisy a('A'), b('B'), x('X'), c('C'); }));
    CHECK(leaves("ABba!", [] { use('A'), use('B'), use('X'); }));
    CHECK(leaves("Aa!", [=] { (yes ? use('A') : use('B')), use('X'); }));
    CHECK(leaves("Aa!", [] {
        const Noisy &kept = Noisy('A');
        throw 1;
    }));
    CHECK(leaves("Rr!", [] { named(true); }));
    CHECK(leaves("Rr", [] { named(false); }));
    CHECK(leaves("AIi1a!", [] {
        Noisy a('A');
        Careful careful;
        throw 1;
    }));
}

void unfinished_objects()
{
    CHECK(leaves("ABba!", [] { Parts parts('X'); }));
    CHECK(leaves("ABCcba!", [] { Parts parts('C'); }));
    CHECK(leaves("ABC~cba!", [] { Parts parts; }));
    CHECK(leaves("Aa?!", [] { Watched watched; }));
    CHECK(leaves("ABCcba!", [] { Pair pairs[2] = {{'A', 'B'}, {'C', 'X'}}; }));
    next_letter = 'U';
    CHECK(leaves("UVWwvu!", [] { Counted grid[2][2]; }));
    CHECK(leaves("+-!", [] { next_letter = 'X', new Pooled; }));
    CHECK(leaves("+VWwv-!", [] { next_letter = 'V', new Pooled[5]; }));
    CHECK(leaves("AWwa!", [] { next_letter = 'W', new Noisy[3]{'A', 'W', 'X'}; }));
}

void destructors_that_throw()
{
    CHECK(leaves("ATBbta!", [] {
        Noisy a('A');
        Touchy touchy;
        Noisy b('B');
    }));
    CHECK(leaves("TTTttt!", [] { Touchy row[3]; }));
}

void the_exception_object()
{
    CHECK(leaves("ABba", [] {
        try {
            throw Noisy('A');
        } catch (Noisy copy) {
        }
    }));
    CHECK(leaves("Aa!", [] {
        try {
            throw Noisy('A');
        } catch (...) {
            throw 1;
        }
    }));
    CHECK(leaves("!", [] { throw Noisy('X'); }));
}

int main(int argc, char **)
{
    locals_and_temporaries(argc);
    unfinished_objects();
    destructors_that_throw();
    the_exception_object();
    printf("done\n");
}
