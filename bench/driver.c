/* Plays warpstep as a student would, for scripts/bench, and prints a line for each thing timed: its
 * kind, where it happened, and the processor's milliseconds. Frames go through ncurses to nowhere.
 *
 *     bench-driver LESSON FOLDER     every step; copies of its code go into FOLDER
 *     bench-driver FILE.cu [OPTIONS] jumps about in the whole run
 */
#include "cli/open.h"
#include "platform/file.h"
#include "tui/painter.h"
#include "tui/tui.h"

#include <curses.h>
#include <stdio.h>
#include <time.h>

enum { WIDTH = 200, HEIGHT = 50, JUMPS = 100, MOST_KNOB_TURNS = 8 };

typedef struct {
    Player *player;
    Painter painter;
    double start_ms;
} Bench;

static double processor_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

/* Ends the work in hand, shows its frame, and reports the time since the last one. */
static void finish(Bench *bench, const char *kind)
{
    Player *player = bench->player;
    player_finish_work(player);
    painter_paint(&bench->painter, player_frame(player));
    printf("%s %d %.3f\n", kind, player_position(player).step + 1,
           processor_ms() - bench->start_ms);
    bench->start_ms = processor_ms();
}

static void press(Bench *bench, uint32_t key, const char *kind)
{
    player_input(bench->player, (Input){key});
    finish(bench, kind);
}

static void press_each(Bench *bench, const char *names)
{
    char *copy = string_copy(names), *rest = NULL;
    for (char *name = strtok_r(copy, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        press(bench, key_named(name), "key");
    free(copy);
}

static void play_beats(Bench *bench)
{
    Player *player = bench->player;
    for (int i = player_position(player).last_beat; i > 0; i--) {
        if (player_position(player).beat < player_position(player).last_beat)
            press(bench, ' ', "key");
        if (player_is_moving(player))
            press(bench, ' ', "key");
        press_each(bench, "left left right right l L right right n");
    }
    press_each(bench, "home end left w w i i tab z z d c m > < } { ? escape");
}

static void turn_knobs(Bench *bench)
{
    PlayerPosition at = player_position(bench->player);
    const Step *step = &at.lesson->steps.items[at.step];
    for (int i = 0; i < step->knobs.count && at.knob != NONE; i++) {
        int count = step->knobs.items[player_position(bench->player).knob].values.count;
        for (int turn = 0; turn < MINIMUM(count, MOST_KNOB_TURNS); turn++)
            press(bench, 'k', "knob");
        press(bench, 'j', "key");
    }
}

static void save_solution(Bench *bench)
{
    Player *player = bench->player;
    player_input(player, (Input){'e'});
    player_finish_work(player);
    const char *solution = player_position(player).stage->challenge.solution;
    const char *path = player_file_to_edit(player);
    if (!path || !solution)
        return;
    file_replace(path, solution, strlen(solution));
    bench->start_ms = processor_ms();
    player_edited(player, NULL);
    finish(bench, "save");
}

static bool play_lesson(Bench *bench, const char *name, Diagnostics *diagnostics)
{
    Player *player = bench->player;
    if (!player_open_lesson(player, name, 0, diagnostics))
        return false;
    finish(bench, "step");
    while (player_position(player).stage) {
        play_beats(bench);
        turn_knobs(bench);
        if (player_position(player).stage->challenge.goals.count > 0)
            save_solution(bench);
        press(bench, ']', "step");
    }
    return player_position(player).is_finished;
}

static bool jump_about(Bench *bench, const Options *options, Diagnostics *diagnostics)
{
    Player *player = bench->player;
    ProgramBuilder builder = program_builder(options);
    if (!player_open_program(player, &builder, diagnostics))
        return false;
    finish(bench, "open");
    Cycle last = player_position(player).length;
    printf("cycles 0 %lld\n", (long long)last);
    for (int i = 0; i < JUMPS; i++) {
        Cycle cycle = (Cycle)(hash_bytes(HASH_SEED, &i, sizeof i) % (uint64_t)last) + 1;
        player_seek(player, cycle);
        finish(bench, "jump");
        player_seek(player, cycle - 1);
        finish(bench, "back");
    }
    /* A key that comes during the unasked sanitizer waits for the end of its slice. */
    while (player_wait_ms(player) == 0) {
        player_tick(player, 0);
        finish(bench, "idle");
    }
    return true;
}

int main(int count, char **words)
{
    tui_choose_locale();
    FILE *nowhere = fopen("/dev/null", "r+");
    if (count < 3 || !nowhere || !newterm("xterm-256color", nowhere, nowhere))
        return 2;
    resizeterm(HEIGHT, WIDTH);
    Bench bench = {player_new(&(PlayerOptions){.work_folder = words[2]}),
                   painter_start(THEME_DARK, false), processor_ms()};
    player_resize(bench.player, WIDTH, HEIGHT);

    Diagnostics diagnostics = {0};
    Options options = {0};
    bool is_program = string_ends_with(words[1], ".cu");
    if (is_program)
        options_parse(&options, count - 1, words + 1, &diagnostics);
    bool is_played = is_program ? jump_about(&bench, &options, &diagnostics)
                                : play_lesson(&bench, words[1], &diagnostics);
    Text messages = {0};
    diagnostics_render(&diagnostics, NULL, &messages);
    if (!is_played && diagnostics.error_count == 0) /* The screen says what went wrong. */
        canvas_to_text(player_frame(bench.player), &messages);
    fputs(text_string(&messages), stderr);
    return is_played ? 0 : 1;
}
