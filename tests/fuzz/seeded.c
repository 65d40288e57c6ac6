/* A short run of each fuzz target, on the project's own files with a few pieces moved about. */
#include "base/text.h"
#include "fuzz/targets.h"
#include "support/command.h"
#include "support/suite.h"

enum { ROUNDS = 60, MOST_EDITS = 3, LONGEST_PIECE = 12 };

static size_t below(unsigned short seed[3], size_t limit)
{
    return (size_t)nrand48(seed) % limit;
}

/* Replaces a piece of the text by another piece of it. */
static void edit(Text *text, unsigned short seed[3])
{
    size_t from = below(seed, text->length), to = below(seed, text->length);
    size_t added = below(seed, MINIMUM(LONGEST_PIECE, text->length - from) + 1);
    size_t removed = below(seed, MINIMUM(LONGEST_PIECE, text->length - to) + 1);
    Text edited = {0};
    text_append_bytes(&edited, text->bytes, to);
    text_append_bytes(&edited, text->bytes + from, added);
    text_append_bytes(&edited, text->bytes + to + removed, text->length - to - removed);
    text_free(text);
    *text = edited;
}

static void feed(FuzzTarget *target, const char *pattern)
{
    Paths paths = find_files(pattern);
    unsigned short seed[3] = {1, 2, 3};
    for (int round = 0; round < ROUNDS; round++) {
        Text text = {0};
        text_append(&text, read_whole(paths.items[round % paths.count]));
        for (size_t edits = 1 + below(seed, MOST_EDITS); edits > 0; edits--)
            edit(&text, seed);
        target(scratch_path("."), (const uint8_t *)text.bytes, text.length);
        text_free(&text);
    }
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
    tcase_add_test(tests, the_compiler_runs_or_explains);
    tcase_add_test(tests, a_lesson_opens_or_explains);
    tcase_add_test(tests, progress_is_saved_over_any_damage);
}
