/* Saved progress survives other instances, damage, newer versions and failed writes. */
#include "lesson/progress.h"

#include "platform/file.h"
#include "platform/text_file.h"
#include "support/command.h"
#include "support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

static void enter_scratch_folder(void)
{
    setenv("XDG_STATE_HOME", scratch_path(""), 1);
    ck_assert_int_eq(chdir(scratch_path("")), 0);
}

static bool note(const char *id, int step, bool is_finished)
{
    Progress *progress = progress_open(NULL);
    bool is_saved = progress_note(progress, id, (LessonProgress){true, is_finished, step});
    progress_free(progress);
    return is_saved;
}

static LessonProgress saved(const char *course, const char *id)
{
    Progress *progress = progress_open(course);
    LessonProgress state = progress_of(progress, id);
    progress_free(progress);
    return state;
}

START_TEST(a_finished_lesson_stays_finished)
{
    Progress *progress = progress_open(NULL);
    progress_note(progress, "a lesson", (LessonProgress){.solved = progress_step_bit(63)});
    progress_free(progress);
    note("a lesson", 7, true);
    note("a lesson", 2, false);
    ck_assert_uint_eq(saved(NULL, "a lesson").solved, UINT64_C(1) << 63);
    ck_assert_uint_eq(progress_step_bit(64), 0);
    ck_assert(saved(NULL, "a lesson").is_finished);
    ck_assert_int_eq(saved(NULL, "a lesson").step, 2);
    ck_assert(!saved(NULL, "another").is_started);
    ck_assert(!saved(".", "a lesson").is_started);
}

START_TEST(two_instances_keep_each_other_s_work)
{
    enum { LESSONS = 30 };
    Progress *progress = progress_open(NULL);
    pid_t child = fork();
    for (int i = 0; i < LESSONS; i++)
        progress_note(progress, (char[]){child ? 'a' : 'b', (char)('A' + i), 0},
                      (LessonProgress){.step = i});
    progress_free(progress);
    if (child == 0)
        _exit(0);
    waitpid(child, NULL, 0);
    for (int i = 0; i < 2 * LESSONS; i++)
        ck_assert_int_eq(saved(NULL, (char[]){"ab"[i % 2], (char)('A' + i / 2), 0}).step, i / 2);
}

START_TEST(damage_loses_nothing)
{
    static const char damaged[] = "warpstep progress 1\n00000000 9 1 5 first\n\xff\0\n12";
    note("first", 3, false);
    file_replace(_i ? "warpstep/progress" : "warpstep/progress.copy", damaged, sizeof damaged);
    ck_assert_int_eq(saved(NULL, "first").step, 3);
    ck_assert(!saved(NULL, "first").is_finished);
}

START_TEST(the_highest_order_leaves_room_for_more)
{
    static const char fields[] = "9223372036854775806 0 3 0 first";
    char *text =
        string_format("%08x %s\n", (unsigned)hash_bytes(HASH_SEED, fields, strlen(fields)), fields);
    folder_make("warpstep");
    file_replace("warpstep/progress", text, strlen(text));
    free(text);
    note("second", 1, false);
    note("third", 2, false);
    ck_assert_int_eq(saved(NULL, "first").step, 3);
    ck_assert_int_eq(saved(NULL, "third").step, 2);
}

START_TEST(a_newer_version_s_file_is_left_alone)
{
    static const char newer[] = "warpstep progress 2\n";
    folder_make("warpstep");
    file_replace("warpstep/progress", newer, strlen(newer));
    ck_assert(!note("first", 1, false));
    Text text = {0};
    file_read("warpstep/progress", MAX_TEXT_FILE_BYTES, &text);
    ck_assert_str_eq(text.bytes, newer);
    text_free(&text);
}

START_TEST(failing_to_save_is_told_once)
{
    file_replace("warpstep", "in the way", 1);
    Progress *progress = progress_open(NULL);
    ck_assert(!progress_note(progress, "first", (LessonProgress){.step = 1}));
    ck_assert(progress_note(progress, "second", (LessonProgress){.step = 2}));
    ck_assert_str_eq(progress_latest(progress), "second");
    progress_free(progress);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch_folder, NULL);
    tcase_add_test(tests, a_finished_lesson_stays_finished);
    tcase_add_test(tests, two_instances_keep_each_other_s_work);
    tcase_add_loop_test(tests, damage_loses_nothing, 0, 2);
    tcase_add_test(tests, the_highest_order_leaves_room_for_more);
    tcase_add_test(tests, a_newer_version_s_file_is_left_alone);
    tcase_add_test(tests, failing_to_save_is_told_once);
}
