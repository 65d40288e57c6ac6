/* Each file in errors/ marks the line on which its check must fail, and what the message says. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

#define FILES "tests/lesson/errors/*.lua"

START_TEST(a_faulty_lesson_is_refused_at_its_line)
{
    const char *path = find_files(FILES).items[_i], *text = read_whole(path);
    const char *mark = strstr(text, " error: ");
    ck_assert_msg(mark, "%s expects nothing", path);
    int line = 1;
    for (const char *at = text; at < mark; at++)
        line += *at == '\n';
    mark += strlen(" error: ");

    Finished check = warpstep("check", path);
    Arena arena = {0};
    const char *first = arena_substring(&arena, check.err, strcspn(check.err, "\n"));
    assert_contains(first, arena_format(&arena, "%s:%d:", path, line));
    assert_contains(first, arena_substring(&arena, mark, strcspn(mark, "\n")));
    assert_status(check, 1);
    arena_free(&arena);
}

START_TEST(messages_carry_no_escape_sequences)
{
    Finished check = warpstep("check", scratch_file("a.lua", "error('\\27]0;title\\7')"));
    assert_contains(check.err, "?]0;title?");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_faulty_lesson_is_refused_at_its_line, 0, find_files(FILES).count);
    tcase_add_test(tests, messages_carry_no_escape_sequences);
}
