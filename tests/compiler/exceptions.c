/* How an exception that nothing catches ends a program, and what exceptions cost one that throws
 * none. programs/exceptions.cu and programs/unwinding.cu test those that are caught. */
#include "compiler/compiler.h"
#include "compiler/frontend/bounds.h"
#include "compiler/lowering/lowering.h"
#include "support/command.h"
#include "support/suite.h"

static const struct {
    const char *code, *out, *err;
} endings[] = {
    {"Loud loud; throw std::runtime_error(\"no luck\");", "",
     "terminate called after throwing an instance of 'std::runtime_error'\n  what():  no luck\n"},
    {"throw std::runtime_error(\"no luck\");", "",
     "throw.cu:5:1: error: nothing catches this exception: no luck\n"},
    {"try { Loud loud; throw \"text\"; } catch (int) {}", "",
     "terminate called after throwing an instance of 'char const*'\n"},
    {"try { Loud loud; throw 1; } catch (int) { throw; }", "ended\n", "an instance of 'int'\n"},
    {"try { []() noexcept { throw 1; }(); throw 2.0; } catch (...) { puts(\"caught\"); }", "",
     "an instance of 'int'\n"},
    {"try { Touchy touchy; throw 1; } catch (...) { puts(\"caught\"); }", "",
     "an instance of 'char'\n"},
    {"try { cudaLaunchHostFunc(0, [](void *) { throw 1; }, 0); cudaDeviceSynchronize(); throw 2.0; "
     "}"
     "catch (...) { puts(\"caught\"); }",
     "", "an instance of 'int'\n"},
    {"throw;", "", "terminate called without an active exception\n"},
    {"std::set_terminate([] { puts(\"mine\"); }); std::terminate();", "mine\n", "abort()"},
    {"new int[atoi(\"-1\")];", "", "  what():  std::bad_array_new_length\n"},
};

START_TEST(an_uncaught_exception_ends_the_program_as_with_gxx)
{
    char *text = string_format("#include <exception>\n#include <stdexcept>\n"
                               "struct Loud { ~Loud() { puts(\"ended\"); } };\n"
                               "struct Touchy { ~Touchy() noexcept(false) { throw 'x'; } }; "
                               "int main() {\n%s\n}\n",
                               endings[_i].code);
    Finished run = warpstep("run", scratch_file("throw.cu", text));
    ck_assert_int_eq(run.status, 134);
    ck_assert_str_eq(run.out, endings[_i].out);
    assert_contains(run.err, endings[_i].err);
    free(text);
}

static int instructions_in(const char *name, const char *main_body)
{
    char *text = string_format("struct Owner { int *held; ~Owner() { free(held); } };\n"
                               "__noinline__ void fail() { throw 1; }\n"
                               "__noinline__ void calm() { Owner owner{}; puts(\"calm\"); }\n"
                               "__noinline__ void risky() { Owner owner{}; if (rand()) fail(); }\n"
                               "__noinline__ int main() { calm(); risky(); %s }\n",
                               main_body);
    Diagnostics diagnostics = {0};
    Program *program =
        compile(&(CompileOptions){.path = "test.cu", .text = text, .optimise = true}, &diagnostics);
    ck_assert_ptr_nonnull(program);
    int count = 0;
    array_each (function, &program->functions)
        if (string_equal(function->name, name))
            count = function->end_pc - function->first_pc;
    ck_assert_int_gt(count, 0);
    program_free(program);
    diagnostics_free(&diagnostics);
    free(text);
    return count;
}

START_TEST(only_code_between_a_throw_and_a_try_block_grows)
{
    const char *both = "try { calm(); risky(); } catch (int) {}";
    ck_assert_int_eq(instructions_in("main", "try { calm(); } catch (int) { puts(\"no\"); }"),
                     instructions_in("main", "calm();"));
    ck_assert_int_eq(instructions_in("calm", both), instructions_in("calm", ""));
    ck_assert_int_eq(instructions_in("risky", "try { fail(); } catch (int) {}"),
                     instructions_in("risky", ""));
    ck_assert_int_gt(instructions_in("risky", both), instructions_in("risky", ""));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_uncaught_exception_ends_the_program_as_with_gxx, 0,
                        COUNT_OF(endings));
    tcase_add_test(tests, only_code_between_a_throw_and_a_try_block_grows);
}
