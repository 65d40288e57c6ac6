/* Opens a player as the command line does, and stands in for the terminal and the clock. */
#include "support/playing.h"

#include "platform/file.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdlib.h>

void playing_start(Playing *playing, PlayerOptions options)
{
    static int count;
    char *name = string_format("%d", count++);
    *playing = (Playing){.folder = scratch_path(name)};
    free(name);
    folder_make(playing->folder);
    setenv("XDG_STATE_HOME", playing->folder, 1);
    options.progress = playing->progress = progress_open(playing->folder);
    options.work_folder = playing->folder;
    playing->player = player_new(&options);
}

static void finish_work(Playing *playing)
{
    while (player_wait_ms(playing->player) == 0)
        player_tick(playing->player, 0);
}

void playing_open(Playing *playing, const char *name, int step)
{
    Diagnostics diagnostics = {0};
    if (!name || path_is_folder(name)) {
        player_open_course(playing->player, name, &diagnostics);
    } else if (string_ends_with(name, ".cu")) {
        char *words[] = {(char *)name, "--gpu", "classroom"};
        options_parse(&playing->options, COUNT_OF(words), words, &diagnostics);
        ProgramBuilder builder = program_builder(&playing->options);
        player_open_program(playing->player, &builder, &diagnostics);
    } else {
        player_open_lesson(playing->player, name, step, &diagnostics);
    }
    Text messages = {0};
    diagnostics_render(&diagnostics, NULL, &messages);
    ck_assert_msg(diagnostics.error_count == 0, "%s", text_string(&messages));
    text_free(&messages);
    diagnostics_free(&diagnostics);
    finish_work(playing);
}

void playing_end(Playing *playing)
{
    player_free(playing->player);
    progress_free(playing->progress);
    options_free(&playing->options);

    text_free(&playing->screen);
}

void playing_input(Playing *playing, Input input)
{
    player_input(playing->player, input);
    finish_work(playing);
}

void playing_press(Playing *playing, uint32_t key)
{
    playing_input(playing, (Input){key});
}

int playing_settle(Playing *playing)
{
    int total_ms = 0;
    while (player_is_moving(playing->player) || player_wait_ms(playing->player) == 0) {
        int wait_ms = player_wait_ms(playing->player);
        player_tick(playing->player, wait_ms);
        total_ms += wait_ms;
    }
    return total_ms;
}

const char *playing_screen(Playing *playing)
{
    text_free(&playing->screen);
    canvas_to_text(player_frame(playing->player), &playing->screen);
    return text_string(&playing->screen);
}

Course *bundled_course(void)
{
    Diagnostics diagnostics = {0};
    Course *course = course_load(NULL, NULL, &diagnostics);
    diagnostics_free(&diagnostics);
    return course;
}
