/* The examples and lists in the docs, held against the program. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"
#include "system/history/events.h"
#include "view/view.h"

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

static void assert_named_in(const char *page, const char *name)
{
    char *quoted = string_format("`%s`", name);
    assert_contains(read_whole(page), quoted);
    free(quoted);
}

START_TEST(every_view_and_event_is_described)
{
    for (int i = 0; view_at(i); i++)
        assert_named_in("docs/views.md", view_at(i)->name);
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++)
        assert_named_in("docs/lesson-api.md", event_kind_name(kind));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_tutorial_builds_a_working_lesson);
    tcase_add_test(tests, the_example_is_a_course_that_passes_its_check);
    tcase_add_test(tests, every_view_and_event_is_described);
}
