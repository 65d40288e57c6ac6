// Constructors and destructors run when, and as often as, C++ says.
#include "check.h"
#include <string.h>
#include <utility>

char history[200];
void note(char c) { history[strlen(history)] = c; }
bool was(const char *expected)
{
    bool same = !strcmp(history, expected);
    if (!same)
        printf("history is %s\n", history);
    memset(history, 0, sizeof history);
    return same;
}

struct Probe {
    char name;
    Probe(char name = 'z') : name(name) { note(name); }
    Probe(const Probe &other) : name(other.name) { note('='); }
    Probe(Probe &&other) : name(other.name) { note('>'); }
    Probe &operator=(const Probe &other) { name = other.name; note(':'); return *this; }
    ~Probe() { note(name - 32); }
    explicit operator bool() const { return name == 'a'; }
};
struct Base { Probe first{'b'}; ~Base() { note('~'); } };
struct Derived : Base { Probe second, pair[2]; Derived() : second('c') {} };
struct Holder { Probe probe; int n; };

Probe make(char c) { return Probe(c); }
Probe named(char c) { Probe result(c), other('o'); return result; }
Probe either(bool b) { Probe x('x'), y('y'); if (b) return x; return y; }
void both(Probe, Probe) {}
struct Two { Two(Probe, Probe) {} };
char take(Probe p) { return p.name; }
int early(int n)
{
    Probe a('a');
    for (int i = 0;; i++) {
        Probe b('b');
        if (i == 0) continue;
        if (n == 0) break;
        if (n == 1) goto out;
        return n;
    }
    note('.');
out:
    return 0;
}
struct Pooled {
    void *operator new(size_t size) { note('+'); return malloc(size); }
    void operator delete(void *memory) { note('-'); free(memory); }
};
struct Item : Pooled { Probe probe; };
struct Last { ~Last() { printf("done\n"); } } last;

int main()
{
    { Probe a('a'), b = a, c = make('c'); b = c; }
    CHECK(was("a=c:CCA"));
    take('a'), note('.');
    CHECK(was("a.A"));
    { const Probe &kept = make('k'); note('.'); take(kept); }
    CHECK(was("k.=KK"));
    early(0); early(1); early(2);
    CHECK(was("abBbB.AabBbBAabBbBA"));
    { Derived d; note('.'); }
    CHECK(was("bczz.ZZC~B"));
    { Derived d; was("bczz"); Derived e = d; e = d; CHECK(was("====::::")); }
    memset(history, 0, sizeof history);
    { Holder h{'h', 1}; Holder g = std::move(h); }
    CHECK(was("h>HH"));
    for (int i = 0; i < 2; i++)
        if (i && make('a')) note('!');
    CHECK(was("aA!"));
    delete new Probe('n');
    delete[] new Probe[3]{'a', 'b'};
    delete (Probe *)nullptr;
    CHECK(was("nNabzZBA"));
    named('n'), either(true);
    CHECK(was("noOxy>YXXN"));
    both('a', 'b');
    Two{'c', 'd'};
    CHECK(was("baABcdDC"));
    delete new Item;
    CHECK(was("+zZ-"));
    make('d');
    { Probe p = history[0] ? make('p') : make('q'); }
    CHECK(was("dDpP"));
}
