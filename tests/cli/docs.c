/* The examples and lists in the docs, held against the program. */
#include "base/text.h"
#include "platform/file.h"
#include "support/command.h"
#include "support/suite.h"
#include "system/history/events.h"
#include "view/view.h"

#include <ctype.h>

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

static void append_bound(Text *page, const Field *field, double bound)
{
    static const char *const units[] = {"", " KiB", " MiB", " GiB"};
    int unit = 0;
    for (; field->kind == FIELD_BYTES && bound >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        bound /= 1024;
    text_format(page, "%.10g%s", bound, units[unit]);
}

static void append_values(Text *page, const Field *field)
{
    switch (field->kind) {
    case FIELD_BOOL: text_append(page, "`true` or `false`"); return;
    case FIELD_STRING: text_append(page, "A string"); return;
    case FIELD_CHOICE:
        for (int i = 0; field->choices[i]; i++)
            text_format(page, "%s`\"%s\"`", i ? ", " : "", field->choices[i]);
        return;
    case FIELD_INT: text_append(page, "Whole, "); break;
    case FIELD_BYTES: text_append(page, "Bytes, "); break;
    case FIELD_NUMBER: break;
    }
    append_bound(page, field, field->minimum);
    text_append(page, " to ");
    append_bound(page, field, field->maximum);
}

static void append_fields(Text *page, const char *title, const Field *fields)
{
    text_format(page, "\n## %s\n\n| Field | Values | Meaning |\n|---|---|---|\n", title);
    for (const Field *field = fields; field->name; field++) {
        text_format(page, "| `%s` | ", field->name);
        append_values(page, field);
        text_format(page, " | %c%s |\n", toupper(*field->meaning), field->meaning + 1);
    }
}

/* The page is made from the tables that load a machine, so it cannot fall behind them. */
START_TEST(the_machine_fields_are_those_of_the_source)
{
    const char *path = "docs/machine-fields.md";
    Text page = {0};
    text_append(&page,
                "# The fields of a machine\n\n"
                "<!-- Made from the tables in src/ by WARPSTEP_UPDATE=1 scripts/test cli-docs -->"
                "\n\n"
                "These are the fields of a [machine description](machines.md). A dot stands for "
                "a nested table: write `l2.bytes` as `l2 = { bytes = 25 << 20 }`.\n");
    append_fields(&page, "The GPU", gpu_spec_fields);
    append_fields(&page, "The host and the links", machine_fields);
    if (getenv("WARPSTEP_UPDATE"))
        ck_assert(file_replace(path, page.bytes, page.length));
    ck_assert_msg(string_equal(read_whole(path), page.bytes),
                  "%s is out of date; run WARPSTEP_UPDATE=1 scripts/test cli-docs", path);
    text_free(&page);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_tutorial_builds_a_working_lesson);
    tcase_add_test(tests, the_example_is_a_course_that_passes_its_check);
    tcase_add_test(tests, the_machine_fields_are_those_of_the_source);
    tcase_add_test(tests, every_view_and_event_is_described);
}
