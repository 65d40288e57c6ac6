/* Lazy, wrong and unusual answers to the bundled challenges. Each file in answers/LESSON/ says on
 * its second line what it must get: "// expect: passed", "// expect: unsafe|wrong" for either, or
 * "// expect: partial, loses 3 4", which counts the goals from 1. */
#include "base/text.h"
#include "lesson/grading.h"
#include "platform/file.h"
#include "support/command.h"
#include "support/suite.h"

#define FOLDERS "tests/lesson/answers/*"

static const char *outcome_of(const Assignment *assignment, const char *path, Arena *arena)
{
    Report report;
    assignment_mark(assignment, path, &report);
    if (report.grade != GRADE_PARTIAL)
        return grade_name(report.grade);
    const char *outcome = "partial, loses";
    for (int i = 0; i < assignment->solved->challenge.goals.count; i++)
        if (!report.is_met[i])
            outcome = arena_format(arena, "%s %d", outcome, i + 1);
    return outcome;
}

static void check_answer(const Assignment *assignment, const char *path, Arena *arena)
{
    const char *label = "// expect: ", *expected = strstr(read_whole(path), label);
    ck_assert_msg(expected, "%s expects nothing", path);
    expected += strlen(label);
    const char *choices = arena_format(arena, "|%.*s|", (int)strcspn(expected, "\n"), expected);
    const char *outcome = outcome_of(assignment, path, arena);
    ck_assert_msg(strstr(choices, arena_format(arena, "|%s|", outcome)), "%s: %s", path, outcome);
}

START_TEST(each_answer_gets_what_it_expects)
{
    const char *folder = find_files(FOLDERS).items[_i];
    Arena arena = {0};
    Diagnostics diagnostics = {0};
    Assignment assignment = {.lesson = lesson_load(path_name(folder), NULL, &diagnostics)};
    ck_assert_msg(assignment.lesson, "%s names no lesson", folder);
    while (assignment.lesson->steps.items[assignment.step].kind != STEP_CHALLENGE)
        assignment.step++;
    arena_push(&arena, &assignment.seeds, 1);
    ck_assert(assignment_prepare(&assignment, &diagnostics));

    Paths answers = find_files(arena_format(&arena, "%s/*.cu", folder));
    array_each (path, &answers)
        check_answer(&assignment, *path, &arena);
    stage_free(assignment.solved);
    lesson_free(assignment.lesson);
    diagnostics_free(&diagnostics);
    arena_free(&arena);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_answer_gets_what_it_expects, 0, find_files(FOLDERS).count);
}
