/* Saved progress survives other instances, damage, newer versions and failed writes. */
#include "lesson/progress.h"

#include "platform/file.h"
#include "support/command.h"
#include "support/suite.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FILE_PATH "state/warpstep/progress"

enum { STEPS = 40 };

static void enter_scratch_folder(void)
{
    setenv("XDG_STATE_HOME", scratch_path("state"), 1);
    ck_assert_int_eq(chdir(scratch_path("")), 0);
}

/* Of a bundled lesson whose steps are all challenges. */
static Outline outline_of(const char *place)
{
    static StepClues steps[STEPS];
    for (int i = 0; i < STEPS; i++)
        steps[i] = (StepClues){.is_challenge = true,
                               .id = "",
                               .title = "A\ttitle\\with\nsigns",
                               .kernels = "k ",
                               .prose = fingerprint_of_prose("Some words."),
                               .twin = i,
                               .twin_count = STEPS};
    return (Outline){.place = place, .name = place, .title = place, .steps = {steps, STEPS}};
}

static ProgressProblemKind note_in(Progress *progress, const char *place, ProgressNews news)
{
    Outline outline = outline_of(place);
    progress_note(progress, &outline, news);
    return progress_take_problem(progress).kind;
}

static ProgressProblemKind note(const char *place, ProgressNews news)
{
    Progress *progress = progress_open("work");
    ProgressProblemKind problem = note_in(progress, place, news);
    progress_free(progress);
    return problem;
}

static LessonProgress saved(const char *place)
{
    Progress *progress = progress_open("work");
    progress_meet(progress, &(Course){0});
    LessonProgress state = progress_of(progress, place);
    progress_free(progress);
    return state;
}

START_TEST(a_finished_lesson_stays_finished)
{
    note("a lesson", (ProgressNews){.step = 30, .is_solved = true});
    note("a lesson", (ProgressNews){.step = 7, .is_finished = true});
    ck_assert_int_eq(note("a lesson", (ProgressNews){.step = 2}), PROGRESS_IS_FINE);
    ck_assert_int_eq(saved("a lesson").solved, 1);
    ck_assert(saved("a lesson").is_finished);
    ck_assert_int_eq(saved("a lesson").step, 2);
    ck_assert(!saved("another").is_started);
    ck_assert_int_eq(find_files(FILE_PATH "*").count, 1);
}

START_TEST(only_the_user_may_enter_the_folders)
{
    note("first", (ProgressNews){0});
    struct stat status;
    ck_assert_int_eq(stat(_i ? "state" : "state/warpstep", &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0700);
}

START_TEST(two_instances_keep_each_other_s_work)
{
    Progress *progress = progress_open("work");
    pid_t child = fork();
    for (int i = child ? 0 : 1; i < STEPS; i += 2) {
        note_in(progress, "shared", (ProgressNews){.step = i, .is_solved = true});
        note_in(progress, child ? "parent" : "child", (ProgressNews){.step = i});
    }
    progress_free(progress);
    if (child == 0)
        _exit(0);
    waitpid(child, NULL, 0);
    ck_assert_int_eq(saved("shared").solved, STEPS);
    ck_assert_int_eq(saved("parent").step, STEPS - 2);
    ck_assert_int_eq(saved("child").step, STEPS - 1);
}

START_TEST(a_damaged_file_is_kept_and_its_sound_lines_are_used)
{
    note("first", (ProgressNews){.step = 3, .is_solved = true});
    note("second", (ProgressNews){.step = 1});
    char *text = string_copy(read_whole(FILE_PATH)), *second = strstr(text, "second");
    switch (_i) {
    case 0: *second = 'S'; break;
    case 1: *second = '\0'; break;
    case 2: strchr(second, '\n')[1] = '\0'; break;
    default: *text = 'W';
    }
    scratch_file(FILE_PATH, text);
    scratch_file(FILE_PATH ".damaged", "an earlier one");
    ck_assert_int_eq(note("third", (ProgressNews){0}), PROGRESS_WAS_SET_ASIDE);
    ck_assert_str_eq(read_whole(FILE_PATH ".damaged.2"), text);
    ck_assert_str_eq(read_whole(FILE_PATH ".damaged"), "an earlier one");
    ck_assert_int_eq(saved("first").solved, 1);
    ck_assert_int_eq(note("third", (ProgressNews){0}), PROGRESS_IS_FINE);
    free(text);
}

START_TEST(what_is_no_file_is_set_aside)
{
    folder_make(FILE_PATH "/inside");
    ck_assert_int_eq(note("first", (ProgressNews){.step = 3}), PROGRESS_WAS_SET_ASIDE);
    ck_assert(path_is_folder(FILE_PATH ".damaged/inside"));
    ck_assert_int_eq(saved("first").step, 3);
}

START_TEST(the_highest_order_leaves_room_for_more)
{
    static const char fields[] = "9223372036854775806 0 3 0 first";
    char *text = string_format("warpstep progress 1\n%08x %s\n",
                               (unsigned)hash_bytes(HASH_SEED, fields, strlen(fields)), fields);
    folder_make("state/warpstep");
    scratch_file(FILE_PATH, text);
    free(text);
    ck_assert_int_eq(note("second", (ProgressNews){.step = 1}), PROGRESS_IS_FINE);
    note("third", (ProgressNews){.step = 2});
    ck_assert_int_eq(saved("second").step, 1);
    ck_assert_int_eq(saved("third").step, 2);
}

START_TEST(a_newer_version_s_file_is_left_alone)
{
    static const char newer[] = "warpstep progress 3\nanything\n";
    folder_make("state/warpstep");
    scratch_file(FILE_PATH, newer);
    ck_assert_int_eq(note("first", (ProgressNews){.step = 1}), PROGRESS_IS_NEWER);
    ck_assert_str_eq(read_whole(FILE_PATH), newer);
    ck_assert_int_eq(find_files(FILE_PATH "*").count, 1);
}

START_TEST(failing_to_save_is_told_once_and_tried_again)
{
    scratch_file("state", "in the way");
    Progress *progress = progress_open("work");
    ck_assert_int_eq(note_in(progress, "first", (ProgressNews){.step = 1, .is_solved = true}),
                     PROGRESS_CANNOT_BE_SAVED);
    ck_assert_int_eq(note_in(progress, "second", (ProgressNews){.step = 2}), PROGRESS_IS_FINE);
    file_remove("state");
    note("first", (ProgressNews){.step = 5, .is_solved = true});
    note_in(progress, "second", (ProgressNews){.step = 3});
    progress_free(progress);
    ck_assert_int_eq(saved("first").solved, 2);
    ck_assert_int_eq(saved("second").step, 3);
}

START_TEST(a_full_disk_leaves_the_file_as_it_was)
{
    note("first", (ProgressNews){.step = 3});
    const char *before = read_whole(FILE_PATH);
    struct rlimit old;
    getrlimit(RLIMIT_FSIZE, &old);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 100, .rlim_max = old.rlim_max});
    ProgressProblemKind problem = note("second", (ProgressNews){0});
    setrlimit(RLIMIT_FSIZE, &old);
    ck_assert_int_eq(problem, PROGRESS_CANNOT_BE_SAVED);
    ck_assert(string_equal(read_whole(FILE_PATH), before));
    ck_assert_int_eq(find_files(FILE_PATH "*").count, 1);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch_folder, NULL);
    tcase_add_test(tests, a_finished_lesson_stays_finished);
    tcase_add_loop_test(tests, only_the_user_may_enter_the_folders, 0, 2);
    tcase_add_test(tests, two_instances_keep_each_other_s_work);
    tcase_add_loop_test(tests, a_damaged_file_is_kept_and_its_sound_lines_are_used, 0, 4);
    tcase_add_test(tests, what_is_no_file_is_set_aside);
    tcase_add_test(tests, the_highest_order_leaves_room_for_more);
    tcase_add_test(tests, a_newer_version_s_file_is_left_alone);
    tcase_add_test(tests, failing_to_save_is_told_once_and_tried_again);
    tcase_add_test(tests, a_full_disk_leaves_the_file_as_it_was);
}
