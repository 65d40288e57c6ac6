/* Every bundled lesson: each step and knob value, in each language, fits and keeps its claims. */
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

START_TEST(the_course_lists_every_lesson_after_those_it_needs)
{
    Course *course = bundled_course();
    ck_assert_msg(course, "%s", warpstep("list").err);
    /* The two other files are the course's order and the talk. */
    ck_assert_int_eq(course->lessons.count + 2, find_files("lessons/*.lua").count);
    array_each (entry, &course->lessons) {
        ck_assert_msg(entry->step_count >= 6 && entry->step_count <= 10, "%s", entry->id);
        array_each (need, &entry->needs) {
            const CourseEntry *earlier = course->lessons.items;
            while (earlier < entry && !string_equal(earlier->id, *need))
                earlier++;
            ck_assert_msg(earlier < entry, "%s needs %s", entry->id, *need);
        }
    }
    course_free(course);
}

START_TEST(a_lesson_passes_its_check)
{
    Course *course = bundled_course();
    Finished check = warpstep("check", course->lessons.items[_i].id);
    assert_status(check, 0);
    assert_contains(check.out, "all fine");
    course_free(course);
}

void add_tests(TCase *tests)
{
    Course *course = bundled_course();
    tcase_add_test(tests, the_course_lists_every_lesson_after_those_it_needs);
    tcase_add_loop_test(tests, a_lesson_passes_its_check, 0, course ? course->lessons.count : 0);
    course_free(course);
}
