/* The exact words of messages that are chosen among several sentences. */
#include "compiler/compiler.h"
#include "support/suite.h"

static const char *const cases[][2] = {
    {"void f(int); void g() { f(); }", "'f' takes 1 argument, but 0 are given"},
    {"void f(int, int); void g() { f(1); }", "'f' takes 2 arguments, but 1 is given"},
    {"void f(int, int = 1); void g() { f(); }", "'f' takes at least 1 argument, but 0 are given"},
    {"void f(int, int, ...); void g() { f(1); }", "'f' takes at least 2 arguments, but 1 is given"},
    {"__global__ void k(int *p) { *p = __shfl_down_sync(*p, 1); }",
     "'__shfl_down_sync' takes at least 3 arguments, but 2 are given; the first is the mask of the "
     "lanes that take part, such as 0xffffffff"},
    {"__shared__ int s[4]; __device__ int *p = s;",
     "each block has its own 's', so an initial value cannot point to it; take its address inside "
     "the kernel"},
    {"void f(int = 1); void g() { f(1, 2); }", "'f' takes at most 1 argument, but 2 are given"},
    {"void g(void f(int)) { f(); }", "'void (int)' takes 1 argument, but 0 are given"},
    {"void f(); void g() { 2 * f; }", "'*' cannot be applied to 'int' and the function 'f'"},
    {"float x = 1.0 % 2;",
     "'%' cannot be applied to 'double' and 'int'; '%' is for integers, and fmodf() for floats"},
    {"void f(int *), f(char *); void g() { f({1, 2}); }", "no version of 'f' takes ({...})"},
    {"int x =", "expected an expression, but the file ends here"},
    {"#define N 3\nint N;", "expected a name before '3', which comes from the macro 'N'"},
    {"enum E { a = 1.5 };", "the value of an enumerator must be an integer, not a 'double'"},
    {"int n; static_assert(n);", "the condition of a static_assert must be known when the program "
                                 "is compiled, but 'n' is not a constant"},
    {"[[deprecated(\"100% old\")]] void f(); void g() { f(); }", "'f' is deprecated: 100% old"},

    /* Our headers mark what is special, so the user's namesakes get no such advice. */
    {"dim3 d; int x = d;", "'d' has three parts, x, y and z; did you mean 'd.x'?"},
    {"namespace a { struct dim3 {}; } a::dim3 d; int x = d;",
     "'a::dim3' cannot be converted to 'int'"},
    {"namespace a { struct uint3 {}; } a::uint3 d; int x = d;",
     "'a::uint3' cannot be converted to 'int'"},
    {"struct vector {} v; int *p = v;", "'vector' cannot be converted to 'int *'"},
    {"struct string {} s; int n = printf(\"%s\", s);",
     "passing a 'string' through '...' is not supported; pass its members one by one"},
    {"namespace a { struct nothrow_t {} n; } int main() { new (a::n) int; }",
     "this form of new is not supported"},
    {"#include <set>\nint x = std::set<int>();", "'std::set<int>' cannot be converted to 'int'"},
    {"#include <type_traits>\nnamespace a { struct __b {}; } int x = "
     "std::remove_const_t<a::__b>();",
     "'a::__b' cannot be converted to 'int'"},
    {"struct __known__(\"dim3\") S {};", "'__known__' is only for warpstep's own headers"},
};

START_TEST(the_first_message_has_these_words)
{
    Diagnostics diagnostics = {0};
    program_free(compile(&(CompileOptions){.path = "test.cu", .text = cases[_i][0]}, &diagnostics));
    ck_assert_int_gt(diagnostics.list.count, 0);
    ck_assert_str_eq(message_words(&diagnostics.arena, diagnostics.list.items[0].message, NULL),
                     cases[_i][1]);
    diagnostics_free(&diagnostics);
}

START_TEST(code_that_is_read_several_times_is_warned_of_once)
{
    const char *code = "#ifdef __CUDA_ARCH__\n#endif\n"
                       "template <class T> T f(T x) { return x / 0; }\n"
                       "long y = f(1) + f(1L);\n";
    Diagnostics diagnostics = {0};
    program_free(compile(&(CompileOptions){.path = "test.cu", .text = code}, &diagnostics));
    ck_assert_int_eq(diagnostics.list.count, 1);
    ck_assert_int_eq(diagnostics.list.items[0].severity, SEVERITY_WARNING);
    diagnostics_free(&diagnostics);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, code_that_is_read_several_times_is_warned_of_once);
    tcase_add_loop_test(tests, the_first_message_has_these_words, 0, COUNT_OF(cases));
}
