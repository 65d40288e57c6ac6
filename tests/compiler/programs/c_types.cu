// Integer conversions, declarators, initialisers, unions and bit-fields.
#include "check.h"
#include <stddef.h>

typedef struct Node { int value; struct Node *next; } Node;
struct Flags { unsigned a : 3, b : 5; int c : 4; unsigned : 0; bool d : 1; long long e : 40; };
struct Mixed { char tag; union { int i; float f; struct { short low, high; }; }; double d; };
struct __attribute__((packed)) Packed { char c; int i; };
struct alignas(32) Wide { char c; };
enum Colour { RED, GREEN = 5, BLUE, };
enum Big { HUGE_ONE = 0x80000000u };
typedef int Row[3];
typedef int (*Binary)(int, int);

BOTH int add(int a, int b) { return a + b; }
BOTH int sub(int a, int b) { return a - b; }
BOTH int (*choose(bool first))(int, int) { return first ? add : sub; }
BOTH int trace(int m[][3], int n) { int s = 0; while (n--) s += m[n][n]; return s; }
BOTH Node make(int v) { Node n = {v}; return n; }

BOTH void numbers()
{
    volatile int minus = -1;
    CHECK((unsigned char)minus == 255 && (signed char)(200 + minus) == -57);
    CHECK((unsigned long long)(unsigned)minus == 0xffffffffull && (long)minus == -1L);
    CHECK(!(minus < 1u) && minus < 1L && sizeof(1 ? 'a' : 1.0f) == 4);
    CHECK(sizeof 2147483648 == 8 && sizeof 0x80000000 == 4 && sizeof 'a' == 1);
    CHECK((bool)0.5 && (bool)(256 * minus) && (int)-2.7f == -2 && 7 / -2 == -3 && -7 % 2 == -1);
    unsigned char c = 250;
    c += 10;
    CHECK(c == 4 && (c -= 5) == 255 && c++ == 255 && c == 0);
    short s = 3;
    s *= 1.5;
    s <<= 13;
    CHECK(s == -32768 && (1LL << 40) >> 38 == 4 && ~0u >> 31 == 1);
    int a, b;
    a = b = 3;
    (a > 2 ? a : b) += 4;
    CHECK(a == 7 && (a++, b--, a + b) == 10 && BLUE == 6 && HUGE_ONE > 0);
    CHECK(({ int t = a; t * 2; }) == 16);
}

BOTH void aggregates()
{
    int m[3][3] = {{1}, {2, 3}, 4, 5, 6};
    Row *rows = m;
    int(*p)[3] = &m[1];
    CHECK(trace(m, 3) == 10 && rows[2][1] == 5 && (*p)[1] == 3 && p - m == 1 && m[0][2] == 0);
    CHECK(&m[2][2] - &m[0][0] == 8 && 1[*p] == 3 && *(m[2] + 2 - 1u) == 5);
    char text[8] = "hi", names[][4] = {"ab", "cde"};
    CHECK(text[1] == 'i' && text[7] == 0 && sizeof names == 8 && names[1][2] == 'e');
    Node last = {.value = 2}, first = {1, &last};
    CHECK(first.next->value == 2 && !last.next && make(4).value == 4 && (Node){9}.value == 9);
    int sparse[6] = {[2] = 7, 8};
    CHECK(sparse[3] == 8 && sparse[0] + sparse[5] == 0);
    Binary table[] = {add, &sub};
    CHECK(table[0](1, 2) == 3 && (*table[1])(1, 2) == -1 && choose(false)(5, 1) == 4);
}

BOTH void layout()
{
    Flags f = {9, 31, -3, true, -5};
    CHECK(f.a == 1 && f.b == 31 && f.c == -3 && f.d && f.e == -5 && sizeof f == 16);
    f.b++;
    f.c -= 6;
    CHECK(f.b == 0 && f.c == 7 && f.a - 2 < 0 && (f.a = 12) == 4);
    union { float real; unsigned bits; };
    real = 1;
    CHECK(bits == 0x3f800000);
    Mixed x = {'x', {0x00020001}, 2.5};
    CHECK(x.low == 1 && x.high == 2 && offsetof(Mixed, high) == 6 && sizeof x == 16);
    CHECK(sizeof(Packed) == 5 && sizeof(Wide) == 32 && alignof(Wide) == 32);
}

BOTH int classify(int n)
{
    int r = 0;
again:
    switch (n) {
    case 0: r += 1;
    case 1: r += 2; break;
    default: n -= 2; r += 100; goto again;
    case -1: { int t = 5; return t; }
    }
    do { if (++r % 2) continue; break; } while (1);
    return r;
}

BOTH void all()
{
    numbers();
    aggregates();
    layout();
    CHECK(classify(0) == 4 && classify(5) == 204 && classify(-1) == 5);
}
RUN_ON_BOTH_SIDES(all)
