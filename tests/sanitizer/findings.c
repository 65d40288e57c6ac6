/* Runs `warpstep sanitize` on programs that carry their own verdict. "// FAULT: kind" marks each
 * line that a finding must name, and there may be no other finding. "// SAYS: words" must appear.
 */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdio.h>

static const char *line_of(const char *text, int number)
{
    while (--number > 0)
        text = strchr(text, '\n') + 1;
    return text;
}

static void check_findings_are_planted(const char *path, const char *source, const char *report)
{
    for (const char *at = report; (at = strstr(at, path)); at++) {
        int line, length = 0;
        char kind[32], mark[64];
        if (sscanf(at + strlen(path), ":%d:%*d: error: [%31[a-z-]]%n", &line, kind, &length) < 2)
            continue;
        snprintf(mark, sizeof mark, "// FAULT: %s", kind);
        const char *start = line_of(source, line), *found = strstr(start, mark);
        ck_assert_msg(found && found < strchr(start, '\n'), "not planted:\n%.2000s", at);
    }
}

static void check_marks_are_found(const char *path, const char *source, const char *report)
{
    int number = 1;
    for (const char *line = source, *end; (end = strchr(line, '\n')); line = end + 1, number++) {
        const char *fault = strstr(line, "// FAULT: "), *says = strstr(line, "// SAYS: ");
        char *wanted = NULL;
        if (fault && fault < end)
            wanted = string_format("%s:%d:", path, number);
        else if (says && says < end)
            wanted = string_format("%.*s", (int)(end - says) - 9, says + 9);
        ck_assert_msg(!wanted || strstr(report, wanted), "%s: no \"%s\" in:\n%.2000s", path, wanted,
                      report);
        free(wanted);
    }
}

static const char *const patterns[] = {"tests/hardware/faults/*.cu", "tests/sanitizer/bugs/*.cu",
                                       "tests/gpu/kernels/*.cu",
                                       "tests/hardware/programs/api_*.cu"};

START_TEST(finds_what_was_planted_and_nothing_else)
{
    Paths paths = find_files(patterns[_i]);
    array_each (path, &paths) {
        const char *source = read_whole(*path);
        Finished finished = warpstep("sanitize", *path);
        check_findings_are_planted(*path, source, finished.err);
        check_marks_are_found(*path, source, finished.err);
        int marks = occurrences(source, "// FAULT: ");
        ck_assert_msg(finished.status == (marks > 0), "%s:\n%.2000s", *path, finished.err);
        ck_assert_int_le(occurrences(finished.err, ": error: "), marks);
    }
}
END_TEST

START_TEST(json_names_both_sides_of_a_race)
{
    Finished finished =
        warpstep("sanitize", "--json", "tests/hardware/faults/race_missing_barrier.cu");
    assert_status(finished, 1);
    Text dense = {0};
    for (const char *at = finished.out; *at; at++)
        if (*at != ' ' && *at != '\n')
            text_append_bytes(&dense, at, 1);
    assert_contains(text_string(&dense), "{\"findings\":[{\"kind\":\"race\",\"lines\":[9,10],");
    text_free(&dense);
}
END_TEST

START_TEST(a_missing_sizeof_is_named)
{
    assert_contains(warpstep("sanitize", "tests/hardware/faults/oob_malloc_without_sizeof.cu").err,
                    "256 bytes were allocated for 256 ints: is a sizeof missing?");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, finds_what_was_planted_and_nothing_else, 0, COUNT_OF(patterns));
    tcase_add_test(tests, json_names_both_sides_of_a_race);
    tcase_add_test(tests, a_missing_sizeof_is_named);
}
