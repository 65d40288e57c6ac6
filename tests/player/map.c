/* The course map, as a picture and as a list. */
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

static const struct {
    int width, height;
    bool is_picture;
} sizes[] = {{80, 24, false}, {120, 24, false}, {100, 50, false}, {120, 35, true}, {200, 50, true}};

static const char *open_map(Playing *playing, int width, int height)
{
    playing_start(playing, (PlayerOptions){0});
    playing_open(playing, NULL, NONE);
    player_resize(playing->player, width, height);
    return playing_screen(playing);
}

START_TEST(every_lesson_is_on_the_map_once)
{
    Playing playing;
    const char *screen = open_map(&playing, sizes[_i].width, sizes[_i].height);
    ck_assert_int_eq(strstr(screen, "─ L2 cache ─") != NULL, sizes[_i].is_picture);
    Course *course = bundled_course();
    ck_assert_int_eq(occurrences(screen, "○"), course->lessons.count);
    array_each (entry, &course->lessons)
        assert_contains(screen, entry->title);
    course_free(course);
    playing_end(&playing);
}

START_TEST(the_list_keeps_each_part_in_one_column)
{
    Playing playing;
    const char *screen = open_map(&playing, LEAST_WIDTH, LEAST_HEIGHT);
    ck_assert_int_eq(occurrences(screen, " Links"), 1);
    playing_end(&playing);
}

START_TEST(right_goes_to_the_next_part_of_the_picture)
{
    Playing playing;
    open_map(&playing, 120, 35);
    playing_press(&playing, INPUT_RIGHT);
    assert_contains(playing_screen(&playing), "▸ ○  3 Threads");
    playing_end(&playing);
}

static const char *const mistakes[][2] = {
    {"shard = { 'pcie' }", "there is no place 'shard' on the map; did you mean 'shared'?"},
    {"host = { 'simt' }", "'simt' has a place, but is not in the course"},
    {"host = { 'pcie' }, dram = { 'pcie' }", "'pcie' has two places"},
};

START_TEST(a_wrong_place_is_named)
{
    char *text =
        string_format("return course { title = 'T', 'pcie', places = { %s } }", mistakes[_i][0]);
    Finished list = warpstep("list", scratch_file("course.lua", text));
    free(text);
    assert_status(list, 2);
    assert_contains(list.err, mistakes[_i][1]);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_lesson_is_on_the_map_once, 0, COUNT_OF(sizes));
    tcase_add_test(tests, the_list_keeps_each_part_in_one_column);
    tcase_add_test(tests, right_goes_to_the_next_part_of_the_picture);
    tcase_add_loop_test(tests, a_wrong_place_is_named, 0, COUNT_OF(mistakes));
}
