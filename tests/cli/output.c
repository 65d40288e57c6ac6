/* Output that cannot be written: a full disk is reported, and a closed pipe ends things quietly. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

#include <signal.h>
#include <unistd.h>

/* Each follows "warpstep" in a shell, in a folder that holds endless.cu and short.cu. */
static const char *const to_output[] = {
    "--help",
    "--version",
    "list --json",
    "run short.cu",
    "run endless.cu",
    "run short.cu --kernel set",
    "profile short.cu",
    "profile short.cu --json",
    "sanitize short.cu",
    "sanitize short.cu --json",
    "occupancy --threads 32",
    "new mine",
    "check \"$OLDPWD\"/docs/examples",
    "grade divergence short.cu",
    "export pcie --format cu",
};

static const char *const to_file[] = {
    "export pcie --format svg -o",
    "grade divergence short.cu -o",
    "profile short.cu --json --trace",
};

static Finished in_shell(const char *before, const char *command, const char *after)
{
    scratch_file("endless.cu", "int main() { for (;;) puts(\"y\"); }");
    scratch_file("short.cu", "__global__ void set(int *a) { *a = 1; } int main() { puts(\"y\"); }");
    char *script = string_format("cd \"$1\"; %s \"$0\" %s %s", before, command, after);
    Finished finished = run_program(
        "", (const char *[]){"bash", "-c", script, warpstep_binary(), scratch_path("."), NULL});
    free(script);
    return finished;
}

/* A limit of 0 on the size of files stands for a full disk, which macOS has no device for. The
 * messages pass through a pipe, to which it does not apply. */
#define ON_FULL_DISK "set -o pipefail; (trap '' XFSZ; ulimit -f 0;"
#define THEN_MESSAGES ") 2>&1 | cat >&2"

START_TEST(a_full_disk_is_one_line_and_status_2)
{
    Finished finished = in_shell(ON_FULL_DISK, to_output[_i], "> out" THEN_MESSAGES);
    assert_status(finished, 2);
    assert_contains(finished.err, "could not be written: ");
    ck_assert_int_eq(occurrences(finished.err, "\n"), 1);
}

START_TEST(a_closed_pipe_is_quiet)
{
    int ends[2];
    ck_assert(pipe(ends) == 0 && close(ends[0]) == 0);
    char *redirection = string_format(">&%d", ends[1]);
    /* Some parents leave the signal ignored. */
    Finished finished = in_shell(_i % 2 ? "trap '' PIPE;" : "", to_output[_i], redirection);
    free(redirection);
    assert_status(finished, 128 + SIGPIPE);
    ck_assert_str_eq(finished.err, "");
}

START_TEST(a_full_disk_leaves_the_old_file_whole_and_no_other)
{
    const char *old = scratch_file("old", "good");
    Finished finished = in_shell(ON_FULL_DISK, to_file[_i], "old > /dev/null" THEN_MESSAGES);
    assert_status(finished, 2);
    assert_contains(finished.err, "'old' could not be written: ");
    ck_assert_str_eq(read_whole(old), "good");
    ck_assert_int_eq(find_files(scratch_path("old*")).count, 1);
    if (access("/dev/full", W_OK) == 0)
        assert_contains(in_shell("", to_file[_i], "/dev/full").err, "No space left on device");
}

START_TEST(a_new_lesson_is_whole_or_absent)
{
    assert_status(in_shell(ON_FULL_DISK, "new mine", THEN_MESSAGES), 2);
    ck_assert_int_ne(access(scratch_path("mine.lua"), F_OK), 0);
}

START_TEST(a_replaced_file_keeps_its_links_and_its_privacy)
{
    Finished finished = in_shell("touch marks; chmod 600 marks; ln -s marks link;",
                                 "grade divergence short.cu -o link", "; ls -l marks; cat marks");
    assert_contains(finished.out, "-rw-------");
    assert_contains(finished.out, "0 of 1 passed");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_full_disk_is_one_line_and_status_2, 0, COUNT_OF(to_output));
    tcase_add_loop_test(tests, a_closed_pipe_is_quiet, 0, COUNT_OF(to_output));
    tcase_add_loop_test(tests, a_full_disk_leaves_the_old_file_whole_and_no_other, 0,
                        COUNT_OF(to_file));
    tcase_add_test(tests, a_new_lesson_is_whole_or_absent);
    tcase_add_test(tests, a_replaced_file_keeps_its_links_and_its_privacy);
}
