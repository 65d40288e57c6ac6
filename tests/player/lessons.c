/* Whole lessons: Space alone gets through each, and no keys can break the player. */
#include "base/utf8.h"
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

enum { LONGEST_STRETCH_MS = 8000, MOST_PRESSES = 200, MONKEY_INPUTS = 600 };

START_TEST(space_alone_finishes_a_lesson)
{
    Course *course = bundled_course();
    ck_assert_ptr_nonnull(course);
    const char *id = course->lessons.items[_i].id;
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, id, NONE);
    ck_assert_int_eq(player_wait_ms(playing.player), NONE);
    for (int presses = 0; !progress_of(playing.progress, id).is_finished; presses++) {
        ck_assert_int_lt(presses, MOST_PRESSES);
        assert_lacks(playing_screen(&playing), "This does not run yet");

        playing_press(&playing, ' ');
        ck_assert_int_le(playing_settle(&playing), LONGEST_STRETCH_MS);
    }
    assert_contains(playing_screen(&playing), "You have finished");
    playing_end(&playing);
    course_free(course);
}

static int random_below(uint64_t *seed, int limit)
{
    *seed = hash_bytes(HASH_SEED, seed, sizeof *seed);
    return (int)((*seed >> 24) % (uint64_t)MAXIMUM(limit, 1));
}

static uint32_t random_key(uint64_t *seed)
{
    static const uint32_t others[] = {INPUT_CLICK,
                                      INPUT_CLICK,
                                      INPUT_WHEEL_UP,
                                      INPUT_WHEEL_DOWN,
                                      INPUT_ENTER,
                                      ' ',
                                      ' ',
                                      '1',
                                      '4',
                                      '0',
                                      0x4e2d,
                                      0x301,
                                      1};
    int count = 0;
    while (binding_at(count))
        count++;
    const Binding *binding = binding_at(random_below(seed, count));
    uint32_t key = random_below(seed, 3) ? binding->forward[0] : binding->backward[0];
    return key && key != 'q' ? key : others[random_below(seed, COUNT_OF(others))];
}

static void assert_well_formed(const Canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        uint32_t character = canvas->cells[i].character;
        bool follows_wide =
            i % canvas->width > 0 && character_width(canvas->cells[i - 1].character) == 2;
        if (follows_wide ? character != 0 : character_is_control(character))
            ck_abort_msg("U+%04x in cell %d", character, i);
    }
}

/* Returns a hash of every frame. */
static uint64_t let_monkey_loose(const char *name, uint64_t seed)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){.presenting = seed % 4 == 3});
    playing_open(&playing, name, NONE);
    Player *player = playing.player;
    uint64_t hash = HASH_SEED;
    for (int i = 0; i < MONKEY_INPUTS; i++) {
        const Canvas *canvas = player_frame(player);
        assert_well_formed(canvas);
        if (!strstr(playing_screen(&playing), playing.folder))
            hash = hash_bytes(hash, playing.screen.bytes, playing.screen.length);
        Input input = {random_key(&seed), random_below(&seed, canvas->height),
                       random_below(&seed, canvas->width)};
        player_input(player, input);
        if (player_file_to_edit(player))
            player_edited(player, NULL);
        if (random_below(&seed, 3) == 0)
            player_tick(player, random_below(&seed, 2000));
        if (random_below(&seed, 30) == 0)
            player_resize(player, 70 + random_below(&seed, 180), 20 + random_below(&seed, 50));
    }
    playing_end(&playing);
    return hash;
}

static const char *const playgrounds[] = {"tests/player/samples/tour.lua",
                                          "tests/player/samples/column.cu", NULL};

START_TEST(random_input_breaks_nothing)
{
    let_monkey_loose(playgrounds[_i % COUNT_OF(playgrounds)], (uint64_t)_i);
}

START_TEST(random_input_breaks_no_lesson)
{
    Course *course = bundled_course();
    let_monkey_loose(course->lessons.items[_i % course->lessons.count].id, (uint64_t)_i);
    course_free(course);
}

START_TEST(the_same_input_gives_the_same_frames)
{
    ck_assert_uint_eq(let_monkey_loose(playgrounds[0], 100), let_monkey_loose(playgrounds[0], 100));
}

START_TEST(a_sixth_line_of_prose_does_not_fit)
{
    Stage stage = {.racer_count = 1, .text = "1", .after = "1\n2\n3\n4\n5"};
    ck_assert_ptr_null(stage_overflow(&stage));
    stage.after = "1\n2\n3\n4\n5\n6";
    assert_contains(stage_overflow(&stage), "5 lines");
}

START_TEST(different_clocks_race_in_real_time)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, "tests/player/samples/clocks.lua", NONE);
    playing_press(&playing, ' ');
    playing_settle(&playing);
    assert_contains(playing_screen(&playing), "B is 4× faster");
    assert_lacks(playing_screen(&playing), "cycles");
    playing_end(&playing);
}

static void count_progress(void *count, const Canvas *frame)
{
    Text screen = {0};
    canvas_to_text(frame, &screen);
    *(int *)count += strstr(text_string(&screen), "million instructions so far") != NULL;
    text_free(&screen);
}

static bool press_escape_later(void *count, Input *input)
{
    *input = (Input){INPUT_ESCAPE};
    return *(int *)count == 2;
}

START_TEST(a_long_run_shows_progress_and_can_be_cancelled)
{
    const char *path = scratch_file(
        "slow.lua",
        "local code = cuda [[__global__ void count(int *out, int n)\n"
        "{ for (int i = 0; i < n; i++) atomicAdd(out, i); }]]\n"
        "local function run(gpu, knobs)\n"
        "  gpu:launch(code.count, { grid = 1, block = 1 }, gpu:alloc('int', 1), knobs.n)\n"
        "end\n"
        "return lesson { title = 'Slow', step { title = 'Count', text = 'Up to {n}.',\n"
        "  run = run, knobs = { n = { 4, 1000000000 } } } }\n");
    Playing playing;
    int shown = 0;
    playing_start(&playing, (PlayerOptions){0});
    player_set_waiter(playing.player, (Waiter){count_progress, press_escape_later, &shown});
    playing_open(&playing, path, NONE);
    ck_assert_int_eq(shown, 0);
    playing_press(&playing, 'k');
    ck_assert_int_eq(shown, 2);
    assert_contains(playing_screen(&playing), "this run was cancelled");
    playing_press(&playing, INPUT_ESCAPE);
    assert_contains(playing_screen(&playing), "Up to 4.");
    playing_end(&playing);
}

/* MONKEYS=N in the environment runs more of them. */
void add_tests(TCase *tests)
{
    Course *course = bundled_course();
    const char *monkeys = getenv("MONKEYS");
    tcase_add_loop_test(tests, space_alone_finishes_a_lesson, 0,
                        course ? course->lessons.count : 1);
    tcase_add_loop_test(tests, random_input_breaks_nothing, 0,
                        monkeys ? (int)strtol(monkeys, NULL, 10) : 6);
    tcase_add_loop_test(tests, random_input_breaks_no_lesson, 0,
                        monkeys ? (int)strtol(monkeys, NULL, 10) : 4);
    tcase_add_test(tests, the_same_input_gives_the_same_frames);
    tcase_add_test(tests, different_clocks_race_in_real_time);
    tcase_add_test(tests, a_long_run_shows_progress_and_can_be_cancelled);
    tcase_add_test(tests, a_sixth_line_of_prose_does_not_fit);
    if (course)
        course_free(course);
}
