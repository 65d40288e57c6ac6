/* Each program in programs/ must print what it printed on a real H100, optimised or not. */
#include "support/command.h"
#include "support/suite.h"

#include <stdio.h>

START_TEST(programs_print_what_the_h100_printed)
{
    Paths programs = find_files("tests/hardware/programs/*.cu");
    array_each (path, &programs) {
        char recording[256];
        snprintf(recording, sizeof recording, "%.*s.out", (int)(strlen(*path) - 3), *path);
        Finished run = _i ? warpstep("run", *path, "-O0") : warpstep("run", *path);
        ck_assert_msg(run.status == 0 && !*run.err && strcmp(run.out, read_whole(recording)) == 0,
                      "%s: status %d\n%.1000s\n%.2000s", *path, run.status, run.err, run.out);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, programs_print_what_the_h100_printed, 0, 2);
}
