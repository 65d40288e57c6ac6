/* The examples and lists in the docs, held against the program. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

#define FENCE "```lua\n"

/* The tutorial's first block is a lesson, and each later one is a step to add at its end. */
START_TEST(the_tutorial_builds_a_working_lesson)
{
    Text lesson = {0};
    const char *next = read_whole("docs/writing-lessons.md");
    while ((next = strstr(next, FENCE))) {
        next += strlen(FENCE);
        bool is_first = lesson.length == 0;
        text_append_bytes(&lesson, next, (size_t)(strstr(next, "```") - next));
        text_truncate(&lesson, lesson.length - (is_first ? strlen("}\n") : 0));
    }
    text_append(&lesson, "}\n");
    Finished check = warpstep("check", scratch_file("squares.lua", text_string(&lesson)));
    text_free(&lesson);
    assert_status(check, 0);
    ck_assert_str_eq(check.out, "squares: 6 steps, all fine\n");
}

START_TEST(the_example_is_a_course_that_passes_its_check)
{
    Finished check = warpstep("check", "docs/examples");
    assert_status(check, 0);
    ck_assert_str_eq(check.out, "prefix-sum: 5 steps, all fine\n");
}

static void assert_options_in(const char *manual, const char *help)
{
    for (const char *next = help; (next = strstr(next, "\n  -"));) {
        Text roff = {0};
        for (next += strlen("\n  "); *next != ' '; next++)
            text_format(&roff, *next == '-' ? "\\%c" : "%c", *next);
        assert_contains(manual, text_string(&roff));
        text_free(&roff);
    }
}

START_TEST(the_man_page_has_every_command_and_option)
{
    const char *manual = read_whole("packaging/warpstep.1"), *help = warpstep("--help").out;
    Arena arena = {0};
    assert_options_in(manual, help);
    int commands = 0;
    for (const char *next = help; (next = strstr(next, "\n  warpstep "));) {
        next += strlen("\n  warpstep ");
        if (*next == '[' || next > strstr(help, "Options:"))
            continue;
        const char *command = arena_substring(&arena, next, strcspn(next, " "));
        assert_contains(strstr(manual, ".SH COMMANDS"), command);
        assert_options_in(manual, warpstep(command, "--help").out);
        commands++;
    }
    ck_assert_int_ge(commands, 9);
    arena_free(&arena);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_tutorial_builds_a_working_lesson);
    tcase_add_test(tests, the_example_is_a_course_that_passes_its_check);
    tcase_add_test(tests, the_man_page_has_every_command_and_option);
}
