/* What lowering tells the program of its source. */
#include "compiler/compiler.h"
#include "support/suite.h"

START_TEST(an_access_says_what_it_names)
{
    static const struct {
        const char *access;
        bool names_member, indexes_local;
    } cases[] = {
        {"p[1].x", true, false},  {"p->x", true, false},      {"q[threadIdx.x]", false, false},
        {"a[q[0]]", false, true}, {"*(a + 1)", false, false}, {"*q", false, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Diagnostics diagnostics = {0};
        const char *code = arena_format(
            &arena, "__global__ void f(int2 *p, int *q) { int a[4]; %s = 1; }", cases[i].access);
        Program *program =
            compile(&(CompileOptions){.path = "test.cu", .text = code}, &diagnostics);
        const Site *store = array_last(&program->sites);
        ck_assert_str_eq(store->text, cases[i].access);
        ck_assert_int_eq(store->names_member, cases[i].names_member);
        if (cases[i].indexes_local)
            ck_assert_str_eq(program->variables.items[store->variable].name, "a");
        else
            ck_assert_int_eq(store->variable, NONE);
        program_free(program);
        diagnostics_free(&diagnostics);
        arena_free(&arena);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_access_says_what_it_names);
}
