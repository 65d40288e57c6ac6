/* The language, as files that carry their own expectation.
 *
 * One in errors/ marks the line of its first message with `// error: TEXT` or `// warning: TEXT`.
 * One in programs/ checks itself, and prints only "done". */
#include "compiler/compiler.h"
#include "compiler/frontend/bounds.h"
#include "compiler/lowering/lowering.h"
#include "support/command.h"
#include "support/suite.h"

static void expect_marked_message(const char *path)
{
    const char *text = read_whole(path), *marker = strstr(text, "// error: ");
    bool is_error = marker != NULL;
    marker = is_error ? marker : strstr(text, "// warning: ");
    ck_assert_msg(marker, "%s expects nothing", path);
    int line = 1;
    for (const char *byte = text; byte < marker; byte++)
        line += *byte == '\n';

    Diagnostics diagnostics = {0};
    Program *program = compile(&(CompileOptions){.path = path}, &diagnostics);
    const char *start = strchr(marker, ':') + 2;
    const char *wanted = arena_substring(&diagnostics.arena, start, strcspn(start, "\n"));
    ck_assert_msg(diagnostics.list.count, "%s gives no message", path);
    const Diagnostic *first = diagnostics.list.items;
    const char *words = message_words(&diagnostics.arena, first->message, NULL);
    ck_assert_msg(first->line == line && strstr(words, wanted) && !program == is_error, "%s:%d: %s",
                  path, first->line, words);
    program_free(program);
    diagnostics_free(&diagnostics);
}

START_TEST(each_mistake_gets_its_message_on_its_line)
{
    Paths paths = find_files("tests/compiler/errors/*.cu");
    array_each (path, &paths)
        expect_marked_message(*path);
}

START_TEST(programs_pass_their_own_checks)
{
    Paths paths = find_files("tests/compiler/programs/*.cu");
    array_each (path, &paths) {
        Finished run = warpstep("run", _i ? "-O3" : "-O0", *path);
        ck_assert_msg(string_equal(run.out, "done\n") && !*run.err, "%s:\n%.1000s%.1000s", *path,
                      run.out, run.err);
    }
}

/* A program is start, then `open` many times, middle, `close` as many times, and end. */
typedef struct Growth {
    const char *start, *open, *middle, *close, *end;
    int limit;
    const char *message;
} Growth;

static const Growth growths[] = {
    {"int x = ", "(", "1", ")", ";", MAX_NESTING, "nested more than"},
    {"int x = ", "- ", "1", "", ";", MAX_NESTING, "nested more than"},
    {"void f() ", "{", "", "}", "", MAX_NESTING, "nested more than"},
    {"void f(int x) {", "if (x) x++; else ", ";", "", "}", MAX_NESTING, "nested more than"},
    {"", "namespace a {", "", "}", "", MAX_NESTING / 2, "nested more than"},
    {"template <class T> struct A {}; ", "A<", "int", ">", " *p;", MAX_NESTING, "nested more than"},
    {"int ", "*", "p", "", ";", MAX_TYPE_WEIGHT, "parts"},
    {"__global__ void f(int *p, int x) { *p = ", "x + ", "x", "", "; }", MAX_TREE_DEPTH,
     "operations deep"},
    {"template <int N> int f() { return f<N - 1>(); } template <> int f<0>() { return 0; } int x = "
     "f<",
     "1 + ", "0", "", ">();", MAX_TEMPLATE_DEPTH, "templates use each other"},
    {"constexpr int f(int n) { return n ? f(n - 1) : 1; } char a[f(", "1 + ", "0", "", ")];",
     MAX_EVALUATION_DEPTH / 5, "recurses too deeply"},
    {"__constant__ char a[", "64 + ", "0", "", "];", 1024, "a GPU has 65536"},
    {"struct S { char a[", "32 + ", "0", "", "]; }; __global__ void f(S s) {}", 1024,
     "arguments may take"},
};

/* NULL if it compiles; otherwise the first message, which the caller frees. */
static char *problem_with(const char *code)
{
    Diagnostics diagnostics = {0};
    Program *program = compile(&(CompileOptions){.path = "test.cu", .text = code}, &diagnostics);
    char *problem = program ? NULL
                            : string_copy(message_words(&diagnostics.arena,
                                                        diagnostics.list.items[0].message, NULL));
    program_free(program);
    diagnostics_free(&diagnostics);
    return problem;
}

static char *problem_when_grown(const Growth *growth, int times)
{
    Text code = {0};
    text_append(&code, growth->start);
    text_repeat(&code, growth->open, times);
    text_append(&code, growth->middle);
    text_repeat(&code, growth->close, times);
    text_append(&code, growth->end);
    char *problem = problem_with(text_string(&code));
    text_free(&code);
    return problem;
}

START_TEST(limits_hold_on_each_side)
{
    enum { MARGIN = 10 };
    cap_resources();
    const Growth *growth = &growths[_i];
    char *problem = problem_when_grown(growth, growth->limit - MARGIN);
    ck_assert_msg(!problem, "%s", problem);
    problem = problem_when_grown(growth, growth->limit + MARGIN);
    ck_assert_ptr_nonnull(problem);
    assert_contains(problem, growth->message);
    free(problem);
}

static const char *const runaways[][2] = {
    {"constexpr int f() { for (;;) {} return 1; } char a[f()];", "takes too long"},
    {"template <class T> struct A { A<T *> inner; }; A<int> a;", "levels deep"},
    {"template <long N> int f() { return f<2 * N>() + f<2 * N + 1>(); } int x = f<1>();",
     "instances"},
    {"int f(int a = f()); int x = f();", "nested more than"},
    {"struct A { A a; };", "cannot contain itself"},
    {"int a[1 << 30];", "2 GiB"},
};

START_TEST(what_would_never_end_is_refused)
{
    cap_resources();
    char *problem = problem_with(runaways[_i][0]);
    ck_assert_ptr_nonnull(problem);
    assert_contains(problem, runaways[_i][1]);
    free(problem);
}

START_TEST(an_access_is_described_as_it_was_written)
{
    const char *code = "__global__ void f(float *out) {\n"
                       "    __shared__ float tile[128];\n"
                       "    float x = tile[threadIdx.x * 4];\n"
                       "    atomicAdd(&out[1], x);\n"
                       "}\n";
    Diagnostics diagnostics = {0};
    Program *program = compile(&(CompileOptions){.path = "test.cu", .text = code}, &diagnostics);
    const Site *load = program->sites.items, *atomic = array_last(&program->sites);
    ck_assert_str_eq(load->text, "tile[threadIdx.x * 4]");
    ck_assert_str_eq(load->base, "tile");
    ck_assert_str_eq(load->destination, "x");
    ck_assert_str_eq(program->symbols.items[load->symbol].type->name, "float[128]");
    ck_assert_str_eq(atomic->text, "out[1]");
    ck_assert_int_eq(atomic->symbol, NONE);
    ck_assert_int_eq(array_last(&program->variables)->last_line, 5);
    program_free(program);
    diagnostics_free(&diagnostics);
}

START_TEST(kernels_can_be_taken_from_a_file_whose_host_code_is_beyond_us)
{
    CompileOptions options = {
        .path = "test.cu",
        .kernels_only = true,
        .text = "namespace n { template <class T, int N> __global__ void f(T *p) { *p = N; } }\n"
                "int main() { unknown_library_call(); }\n"};
    array_push(&options.instances, "n::f<float, 2 * 8>");
    Diagnostics diagnostics = {0};
    Program *program = compile(&options, &diagnostics);
    ck_assert_int_ne(program_find_kernel(program, "n::f<float, 16>"), NONE);
    ck_assert_int_eq(program->entry, NONE);
    program_free(program);
    array_free(&options.instances);
    diagnostics_free(&diagnostics);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_mistake_gets_its_message_on_its_line);
    tcase_add_loop_test(tests, programs_pass_their_own_checks, 0, 2);
    tcase_add_loop_test(tests, limits_hold_on_each_side, 0, COUNT_OF(growths));
    tcase_add_loop_test(tests, what_would_never_end_is_refused, 0, COUNT_OF(runaways));
    tcase_add_test(tests, an_access_is_described_as_it_was_written);
    tcase_add_test(tests, kernels_can_be_taken_from_a_file_whose_host_code_is_beyond_us);
}
