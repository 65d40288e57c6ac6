/* Valid programs that warpstep cannot compile. Each message names what is lacking, so that it does
 * not read as the student's mistake. */
#include "compiler/compiler.h"
#include "support/suite.h"

/* Declarations, the body of main, and a part of the message. */
static const char *const cases[][3] = {
    {"struct S { template <class C> operator int C::*(); };", "S s;", "pointers to members"},
    {"struct S {};", "int (__attribute__((cold)) S::*method)();", "pointers to members"},
    {"int caf\\u00e9;", "", "universal character names"},
    {"#define JOIN(a, b) a##b\nint JOIN(caf, \\u00e9);", "", "universal character names"},
    {"int operator\"\"_big(const char *) { return 0; }", "return 99999999999999999999999_big;",
     "raw literal operators"},
    {"void f(int (&)[]) {}", "int a[2]; f(a);", "an array of unknown size"},
    {"enum E {}; template <class T> struct U { typedef __underlying_type(T) type; };"
     "template <class T> void f(T, typename U<T>::type) {}",
     "f(E(), 0);", "'__underlying_type'"},
    {"struct P { int x; };", "P p = {x: 1};", "old form of designator"},
    {"struct S { static void f() {} } s;", "auto p = &s.f;", "static method's address"},
    {"typedef int Getter() const; struct S { Getter get; };", "S s;", "a const method's type"},
    {"void (*p)();", "p += 1;", "arithmetic on a pointer to a function"},
    {"#include <algorithm>\n#include <vector>\n", "std::vector<int> v; sort(v.begin(), v.end());",
     "write 'std::sort'"},
    {"struct { int a : 3, b : 3; } s; bool c;", "(c ? s.a : s.b) = 1;", "a bit-field that '?:'"},
    {"struct Later;", "Later (*rows)[];", "an array of a class that is only declared"},
    {"namespace n { extern \"C\" { void f(); } } extern \"C\" void f() {} using namespace n;",
     "f();", "in two namespaces"},
    {"template <class> struct A { template <class U> void f(); };"
     "struct B { template <class T> template <class U> friend void A<T>::f(); };",
     "B b;", "as a friend"},
    {"int n; template <int &N> struct R {};", "R<n> r;", "a reference as a template parameter"},
    {"struct S { static void f(int) {} void f() {} void g() { [] { f(1); }(); } };", "S().g();",
     "between static and other methods"},
    {"struct S { int x; } s; void f(...) {}", "f(s);", "passing a 'S' through '...'"},
    {"void f() __attribute__((ifunc(\"choose\")));", "", "the attribute 'ifunc'"},
    {"constexpr int f() { return __builtin_unheard_of(1); }\nconstexpr int n = f();", "return n;",
     "'__builtin_unheard_of'"},
    {"void elsewhere();", "elsewhere();", "linking with other files"},
    {"#include <cxxabi.h>\n", "abi::__cxa_demangle(0, 0, 0, 0);", "the C++ ABI"},
};

START_TEST(the_message_names_the_feature)
{
    Diagnostics diagnostics = {0};
    const char *code =
        arena_format(&diagnostics.arena, "%s\nint main() { %s }", cases[_i][0], cases[_i][1]);
    program_free(compile(&(CompileOptions){.path = "test.cu", .text = code}, &diagnostics));
    ck_assert_int_gt(diagnostics.list.count, 0);
    const char *words = message_words(&diagnostics.arena, diagnostics.list.items[0].message, NULL);
    ck_assert_msg(strstr(words, cases[_i][2]) && strstr(words, "not supported"), "%s", words);
    diagnostics_free(&diagnostics);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_message_names_the_feature, 0, COUNT_OF(cases));
}
