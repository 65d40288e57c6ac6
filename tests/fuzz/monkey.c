/* A seeded monkey sends keys, clicks, resizes and time to every lesson. Each gets one short visit,
 * or with $MONKEY_SECONDS as many as fit in its share of that time. */
#include "base/utf8.h"
#include "platform/translation.h"
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

#include <stdio.h>
#include <time.h>

enum { SHORT_VISIT = 150, LONG_VISIT = 600, SEEDS_APART = 1009 };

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
    const KeyBinding *binding = binding_at(random_below(seed, count));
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

typedef struct Size {
    int width, height;
} Size;

static Size resize(Player *player, uint64_t *seed)
{
    bool is_too_small = random_below(seed, 8) == 0;
    Size size = {.width = is_too_small ? 1 + random_below(seed, 80) : 80 + random_below(seed, 180)};
    size.height = is_too_small ? 1 + random_below(seed, 24) : 24 + random_below(seed, 50);
    player_resize(player, size.width, size.height);
    return size;
}

static void act(Player *player, Size *size, uint64_t *seed)
{
    uint32_t key = random_key(seed);
    int row = random_below(seed, size->height), column = random_below(seed, size->width);
    bool is_too_small = size->width < 80 || size->height < 24;
    player_input(player, (Input){key, row, column});
    if (player_file_to_edit(player))
        player_edited(player, NULL);
    if (random_below(seed, 3) == 0)
        player_tick(player, random_below(seed, 2000));
    if (is_too_small || random_below(seed, 30) == 0)
        *size = resize(player, seed);
}

/* Returns a hash of every tenth frame. With `is_lazy`, the others are not drawn. */
static uint64_t visit(const char *name, int step, uint64_t seed, int inputs, bool is_lazy)
{
    Diagnostics diagnostics = {0};
    const char *language = seed % 3 == 1 ? "zh" : NULL;
    Phrases *phrases = language ? phrases_of_interface(language, &diagnostics) : NULL;
    Playing playing;
    playing_start(&playing, (PlayerOptions){language, phrases, .presenting = seed % 4 == 3,
                                            .ascii = seed % 5 == 2});
    playing_open(&playing, name, step);
    uint64_t hash = HASH_SEED;
    Size size = {LEAST_WIDTH, LEAST_HEIGHT};
    for (int i = 0; i < inputs; i++) {
        bool is_hashed = i % 10 == 0;
        if (is_hashed) { /* A frame of progress keeps the cells of the one before. */
            player_finish_work(playing.player);
            if (!strstr(playing_screen(&playing), playing.folder))
                hash = hash_bytes(hash, playing.screen.bytes, playing.screen.length);
        }
        if (is_hashed || !is_lazy)
            assert_well_formed(player_frame(playing.player));
        act(playing.player, &size, &seed);
    }
    playing_end(&playing);
    phrases_free(phrases);
    diagnostics_free(&diagnostics);
    return hash;
}

/* Beside the course's lessons. NULL is the course's map. */
static const char *const playgrounds[] = {"tests/player/samples/tour.lua",
                                          "tests/player/samples/column.cu", "talk", NULL};

static int long_run_seconds(void)
{
    const char *seconds = getenv("MONKEY_SECONDS");
    return seconds ? (int)strtol(seconds, NULL, 10) : 0;
}

START_TEST(random_input_breaks_nothing)
{
    Course *course = bundled_course();
    int lessons = course->lessons.count, places = lessons + COUNT_OF(playgrounds);
    const char *name = _i < lessons ? course->lessons.items[_i].id : playgrounds[_i - lessons];
    int steps = _i < lessons ? course->lessons.items[_i].step_count : 0;
    time_t end = time(NULL) + DIVIDE_UP(long_run_seconds(), places);
    int seed = _i;
    do {
        printf("%s, seed %d\n", name ? name : "the map", seed);
        fflush(stdout);
        visit(name, steps ? seed % steps : NONE, (uint64_t)seed,
              seed == _i && steps ? SHORT_VISIT : LONG_VISIT, false);
        seed += SEEDS_APART;
    } while (time(NULL) < end);
    course_free(course);
}

START_TEST(the_same_input_gives_the_same_frames_however_many_are_drawn)
{
    ck_assert_uint_eq(visit(playgrounds[_i], NONE, 100, LONG_VISIT, false),
                      visit(playgrounds[_i], NONE, 100, LONG_VISIT, true));
}

void add_tests(TCase *tests)
{
    Course *course = bundled_course();
    if (long_run_seconds())
        tcase_set_timeout(tests, 300 + long_run_seconds());
    tcase_add_loop_test(tests, random_input_breaks_nothing, 0,
                        (course ? course->lessons.count : 0) + COUNT_OF(playgrounds));
    tcase_add_loop_test(tests, the_same_input_gives_the_same_frames_however_many_are_drawn, 0,
                        COUNT_OF(playgrounds));
    if (course)
        course_free(course);
}
