/* Progress and answers that a release stored open whole. home-1 is what playing that release left
 * in a home folder, and progress-2 is what that became. Never change them to make a test pass. */
#include "lesson/ledger.h"
#include "lesson/lesson.h"
#include "lesson/progress.h"
#include "platform/file.h"
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

#define STATE "home/state/warpstep/"

static Progress *progress;
static Course *course;
static Lesson *lesson;

static void copy_home(void)
{
    const char *words[] = {"cp", "-R", "tests/frozen/home-1", scratch_path("home"), NULL};
    assert_status(run_program("", words), 0);
    setenv("XDG_STATE_HOME", scratch_path("home/state"), 1);
    /* The name has a hash of where the course lay. */
    char *folder = path_resolve(scratch_path("home/course"));
    for (int i = 0; i < 2; i++) {
        char *from = string_format(STATE "progress-456bd2c6%s", i ? ".copy" : "");
        char *to =
            string_format(STATE "progress-%08x%s", ledger_checksum(folder), i ? ".copy" : "");
        ck_assert(file_rename(scratch_path(from), scratch_path(to)));
        free(from);
        free(to);
    }
    free(folder);
}

static void close_all(void)
{
    if (progress)
        progress_free(progress);
    course_free(course);
    lesson_free(lesson);
    progress = NULL;
    course = NULL;
    lesson = NULL;
}

/* As a new run of warpstep does. */
static void open_course(const char *folder)
{
    close_all();
    Diagnostics diagnostics = {0};
    course = course_load(folder, NULL, &diagnostics);
    ck_assert_ptr_nonnull(course);
    diagnostics_free(&diagnostics);
    progress = progress_open(scratch_path("home/warpstep-work"));
    progress_meet(progress, course);
}

static const Outline *outline_of(const char *name)
{
    lesson_free(lesson);
    Diagnostics diagnostics = {0};
    lesson = lesson_load(name, NULL, &diagnostics);
    ck_assert_ptr_nonnull(lesson);
    diagnostics_free(&diagnostics);
    return &lesson->outline;
}

static int first_challenge(const Outline *outline)
{
    int step = 0;
    while (step < outline->steps.count && !outline->steps.items[step].is_challenge)
        step++;
    return step;
}

static void assert_file(const Outline *outline, int step, const char *name)
{
    char *path = progress_work_path(progress, outline, step, false);
    ck_assert_str_eq(path_name(path), name);
    free(path);
}

static void assert_bundled_work(void)
{
    const Outline *outline = outline_of("first-kernel");
    ck_assert(progress_of(progress, "first-kernel").is_finished);
    ck_assert(progress_is_solved(progress, "first-kernel", first_challenge(outline)));
    assert_file(outline, first_challenge(outline), "first-kernel-8.cu");
    LessonProgress divergence = progress_of(progress, "divergence");
    ck_assert(!divergence.is_finished);
    ck_assert_int_eq(divergence.step, 3);
    ck_assert_int_gt(divergence.order, progress_of(progress, "first-kernel").order);
    assert_file(outline_of("divergence"), 1, "divergence-2.cu");
}

START_TEST(a_home_of_format_1_opens_whole)
{
    if (_i == 1) /* The twin makes up for it. */
        scratch_file(STATE "progress", "\xff");
    open_course(NULL);
    ck_assert_int_eq(progress_take_problem(progress).kind,
                     _i ? PROGRESS_WAS_SET_ASIDE : PROGRESS_IS_FINE);
    assert_bundled_work();
    open_course(NULL);
    assert_bundled_work();

    open_course(scratch_path("home/course"));
    ck_assert(file_rename(scratch_path("home/course"), scratch_path("home/renamed")));
    open_course(scratch_path("home/renamed"));
    const Outline *outline = &course->lessons.items[0].outline;
    ck_assert_int_eq(progress_of(progress, outline->place).step, 2);
    ck_assert_int_eq(progress_of(progress, outline->place).solved, 1);
    ck_assert(progress_is_solved(progress, outline->place, 1));
    assert_file(outline, 1, "hw1-2.cu");
    assert_file(outline, 2, "hw1-3.cu");

    outline = outline_of(scratch_path("home/alone.lua"));
    assert_file(outline, 2, "alone-3.cu");
    ck_assert(progress_is_solved(progress, outline->place, 2));

    const char *words[] = {"diff", "-r", "tests/frozen/home-1/warpstep-work",
                           scratch_path("home/warpstep-work"), NULL};
    assert_status(run_program("", words), 0);
    ck_assert_int_eq(find_files(scratch_path(STATE "*.format-1")).count, _i ? 3 : 4);
}

START_TEST(progress_of_format_2_opens_whole)
{
    file_remove(scratch_path(STATE "progress.copy"));
    scratch_file(STATE "progress", read_whole("tests/frozen/progress-2"));
    open_course(NULL);
    ck_assert_int_eq(progress_take_problem(progress).kind, PROGRESS_IS_FINE);
    assert_bundled_work();
    ck_assert(progress_is_solved(progress, "/tmp/warpstep-student/course/hw1.lua", 1));
}

START_TEST(the_first_sample_opens_whole)
{
    file_remove(scratch_path(STATE "progress.copy"));
    scratch_file(STATE "progress", read_whole("tests/frozen/progress-1"));
    open_course(NULL);
    ck_assert(progress_of(progress, "first-kernel").is_finished);
    ck_assert_int_eq(progress_of(progress, "first-kernel").solved, 1);
    ck_assert(!progress_of(progress, "divergence").is_finished);
    ck_assert_int_eq(progress_of(progress, "divergence").step, 3);
    ck_assert_int_gt(progress_of(progress, "divergence").order,
                     progress_of(progress, "first-kernel").order);

    const Outline *outline = outline_of(scratch_file(
        "2 my lesson.lua", "local all = { title = 'Mine' }\n"
                           "for i = 1, 64 do all[i] = challenge { title = 'Task ' .. i,\n"
                           "  starter = cuda '', solution = cuda '', run = type, expect = type }\n"
                           "end\n"
                           "return lesson(all)\n"));
    free(progress_work_path(progress, outline, 0, false));
    ck_assert_int_eq(progress_of(progress, outline->place).step, 5);
    ck_assert_int_eq(progress_of(progress, outline->place).solved, 2);
    ck_assert(progress_is_solved(progress, outline->place, 1));
    ck_assert(progress_is_solved(progress, outline->place, 63));
}

/* Fails if an edit changes both the title and the kernels of a bundled challenge. */
START_TEST(every_bundled_challenge_keeps_its_star)
{
    Text text = {0};
    text_append(&text, "warpstep progress 1\n");
    Course *bundled = bundled_course();
    array_each (entry, &bundled->lessons) {
        char *fields = string_format("1 0 0 %llu %s", (unsigned long long)UINT64_MAX, entry->id);
        text_format(&text, "%08x %s\n", ledger_checksum(fields), fields);
        free(fields);
    }
    course_free(bundled);
    scratch_file(STATE "progress", text.bytes);
    text_free(&text);
    open_course(NULL);
    int stars = 0;
    array_each (entry, &course->lessons)
        stars += progress_of(progress, entry->id).solved;
    ck_assert_int_eq(stars, occurrences(read_whole("assets/format-1-steps.tsv"), " \t"));
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, copy_home, close_all);
    tcase_add_loop_test(tests, a_home_of_format_1_opens_whole, 0, 2);
    tcase_add_test(tests, progress_of_format_2_opens_whole);
    tcase_add_test(tests, the_first_sample_opens_whole);
    tcase_add_test(tests, every_bundled_challenge_keeps_its_star);
}
