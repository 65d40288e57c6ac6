/* A short run of each fuzz target, on the project's own files with a few pieces moved about. */
#include "fuzz/mutate.h"
#include "fuzz/targets.h"
#include "support/command.h"
#include "support/suite.h"

enum { ROUNDS = 60, MOST_EDITS = 3 };

static void feed(FuzzTarget *target, const char *pattern)
{
    Paths paths = find_files(pattern);
    unsigned short seed[3] = {1, 2, 3};
    for (int round = 0; round < ROUNDS; round++) {
        Text text = {0};
        text_append(&text, read_whole(paths.items[round % paths.count]));
        for (int edits = 1 + round % MOST_EDITS; edits > 0; edits--)
            mutate_source(&text, &text, seed);
        target(scratch_path("."), (const uint8_t *)text.bytes, text.length);
        text_free(&text);
    }
}

START_TEST(the_preprocessor_expands_or_explains)
{
    feed(fuzz_preprocessor, "assets/include/*.h");
}

START_TEST(the_compiler_runs_or_explains)
{
    feed(fuzz_compiler, "tests/hardware/programs/*.cu");
}

START_TEST(a_lesson_opens_or_explains)
{
    feed(fuzz_lesson, "assets/templates/*.lua");
}

START_TEST(progress_is_saved_over_any_damage)
{
    feed(fuzz_progress, "tests/frozen/progress-*");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_preprocessor_expands_or_explains);
    tcase_add_test(tests, the_compiler_runs_or_explains);
    tcase_add_test(tests, a_lesson_opens_or_explains);
    tcase_add_test(tests, progress_is_saved_over_any_damage);
}
