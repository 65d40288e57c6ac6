/* The linker. Each test runs twice: on one translation unit, and on one for each side. */
#include "compiler/compiler.h"
#include "support/suite.h"

static Program *link_text(const char *code, bool is_read_twice, Diagnostics *diagnostics)
{
    Text text = {0};
    text_format(&text, "%s\n%s", code, is_read_twice ? "#ifdef __CUDA_ARCH__\n#endif\n" : "");
    Program *program =
        compile(&(CompileOptions){.path = "test.cu", .text = text_string(&text)}, diagnostics);
    text_free(&text);
    return program;
}

static int count_functions(const Program *program, const char *name)
{
    int count = 0;
    array_each (function, &program->functions)
        count += string_equal(function->name, name);
    return count;
}

START_TEST(only_what_is_reached_is_linked_and_only_once)
{
    Diagnostics diagnostics = {0};
    Program *program = link_text("int missing();\n"
                                 "int unused() { return missing(); }\n"
                                 "__host__ __device__ int both() { return 1; }\n"
                                 "__managed__ int m;\n"
                                 "__global__ void k() { m = both(); }\n"
                                 "__global__ void k(int x) { m = x; }\n"
                                 "int main() { k<<<1, 1>>>(); k<<<1, 1>>>(both()); return m; }",
                                 _i, &diagnostics);
    ck_assert_ptr_nonnull(program);
    ck_assert_int_eq(count_functions(program, "unused"), 0);
    ck_assert_int_eq(count_functions(program, "both"), 2);
    ck_assert_int_eq(count_functions(program, "k"), 2);
    int copies = 0;
    array_each (symbol, &program->symbols)
        copies += string_equal(symbol->name, "m");
    ck_assert_int_eq(copies, 1);
    program_free(program);
    diagnostics_free(&diagnostics);
}

static Address initial_pointer(const Program *program, const char *name)
{
    Address pointer;
    memcpy(&pointer, program->symbols.items[program_find_symbol(program, name)].initial,
           sizeof pointer);
    return pointer;
}

START_TEST(pointers_in_initial_bytes_are_relocated)
{
    Diagnostics diagnostics = {0};
    Program *program = link_text("__device__ int a[3], *third = a + 2;\n"
                                 "__device__ void f() {}\n"
                                 "__device__ void (*call)() = f;\n"
                                 "int main() {}",
                                 _i, &diagnostics);
    ck_assert_ptr_nonnull(program);
    const Symbol *a = &program->symbols.items[program_find_symbol(program, "a")];
    ck_assert_uint_eq(initial_pointer(program, "third"), a->address + 2 * sizeof(int));
    ck_assert_str_eq(program->functions.items[initial_pointer(program, "call") - WINDOW_CODE].name,
                     "f");
    program_free(program);
    diagnostics_free(&diagnostics);
}

/* The linker finds what is wrong with the call, and lowering with the assignment. */
START_TEST(the_first_mistake_is_reported_whichever_stage_finds_it)
{
    static const char *const cases[][2] = {
        {"missing(); s = 1;", "never defined"},
        {"s = 1; missing();", "is __shared__"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Diagnostics diagnostics = {0};
        const char *code = arena_format(
            &arena, "void missing(); __shared__ int s; int main() { %s }", cases[i][0]);
        ck_assert_ptr_null(link_text(code, _i, &diagnostics));
        ck_assert_int_eq(diagnostics.error_count, 1);
        assert_contains(message_words(&arena, diagnostics.list.items[0].message, NULL),
                        cases[i][1]);
        diagnostics_free(&diagnostics);
        arena_free(&arena);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_what_is_reached_is_linked_and_only_once, 0, 2);
    tcase_add_loop_test(tests, pointers_in_initial_bytes_are_relocated, 0, 2);
    tcase_add_loop_test(tests, the_first_mistake_is_reported_whichever_stage_finds_it, 0, 2);
}
