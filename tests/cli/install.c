/* An installation works wherever it is moved to, and from any folder. */
#include "support/command.h"
#include "support/suite.h"

static const char install_and_move[] =
    "meson install -C \"$(dirname \"$WARPSTEP_BINARY\")\" --no-rebuild --destdir \"$1/stage\" &&"
    "mv \"$(dirname \"$(find \"$1/stage\" -type d -name bin)\")\" \"$1/moved 课\" &&"
    "ln -s \"$1/moved 课/bin/warpstep\" \"$1/warpstep\"";

static const char *in_scratch(const char *command)
{
    Finished finished =
        run_program("", (const char *[]){"bash", "-ec", command, "bash", scratch_path("."), NULL});
    assert_status(finished, 0);
    return finished.out;
}

#define COMPLETE(words, index)                                                           \
    "cd \"$1\"; . moved*/share/bash-completion/completions/warpstep; COMP_WORDS=(" words \
    "); COMP_CWORD=" index "; _warpstep; echo \"${COMPREPLY[*]}\""

START_TEST(a_moved_installation_has_all_that_it_needs)
{
    in_scratch(install_and_move);
    unsetenv("WARPSTEP_DATA");
    scratch_file("hello.cu", "#include <iostream>\nint main() { std::cout << 6 * 7; }");
    ck_assert_str_eq(in_scratch("cd \"$1\"; ./warpstep run hello.cu"), "42");
    assert_contains(in_scratch("cd \"$1\"; ./warpstep check divergence --lang zh"), "all fine");
    assert_contains(in_scratch("cd \"$1\"; ./warpstep new mine"), "Wrote mine.lua");
    assert_contains(in_scratch("cat \"$1\"/moved*/share/man/man1/warpstep.1"), ".TH WARPSTEP");

    ck_assert_str_eq(in_scratch(COMPLETE("./warpstep prof", "1")), "profile profiling\n");
    ck_assert_str_eq(in_scratch(COMPLETE("./warpstep profile --co", "2")), "--cold\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_moved_installation_has_all_that_it_needs);
}
