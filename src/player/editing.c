/* The student's own copy of a step's code, and challenges, which set goals for that copy.
 * A copy is an ordinary file, and nothing that the student wrote in one is ever overwritten. */
#include "lesson/lua/bundled.h"
#include "platform/file.h"
#include "player/state.h"

#include <stdio.h>

/* A bundled lesson is not being written, and watching nothing lets the player sleep. */
void editing_watch_files(Player *player)
{
    const Reading *reading = &player->reading;
    if (name_is_path(reading->name)) {
        watch_add(&player->watch, reading->name);
        for (int i = 0; reading->stage && i < reading->stage->programs.count; i++)
            watch_sources(&player->watch, reading->stage->programs.items[i]);
    }
    if (reading->copy)
        watch_add(&player->watch, reading->copy);
}

void editing_stop(Player *player)
{
    free(player->reading.copy);
    player->reading.copy = NULL;
    player->reading.options.edited_code = NULL;
    watch_clear(&player->watch);
    editing_watch_files(player);
}

/* Takes up an earlier copy if there is one. */
static void start_copy(Player *player, bool may_write)
{
    Reading *reading = &player->reading;
    const char *folder = player->options.work_folder;
    const char *code = reading->stage ? reading->stage->code : NULL;
    if (!code || !folder) {
        notify(player, "%s", tr(player->phrases, "This step has no code to edit."));
        return;
    }
    char *path = string_format("%s/%s-%d.cu", folder, reading->lesson->id, reading->step + 1);
    bool existed = path_is_file(path);
    if (!existed && !may_write) {
        free(path);
        return;
    }
    if (!existed && !(folder_make(folder) && file_replace(path, code, strlen(code)))) {
        notify(player, tr(player->phrases, "A copy cannot be written to %s."), path);
        free(path);
        return;
    }
    reading->copy = path;
    editing_watch_files(player);
    if (existed) {
        StageOptions options = reading->options;
        options.edited_code = path;
        staging_redo(player, options);
    }
}

void editing_open(Player *player)
{
    if (player->reading.options.use_solution)
        editing_toggle_solution(player);
    if (!player->reading.copy)
        start_copy(player, true);
    player->file_to_edit = player->reading.copy;
}

/* A talk shows the starter, whatever the speaker has tried before. */
void editing_start_challenge(Player *player)
{
    if (!player->options.presenting && player->options.work_folder)
        start_copy(player, false);
}

/* Moves NAME.cu to the first free NAME.N.cu, and returns that path; NULL if it cannot. */
static char *set_aside(const char *path)
{
    for (int number = 1;; number++) {
        char *aside =
            string_format("%.*s.%d.cu", (int)(strlen(path) - strlen(".cu")), path, number);
        bool is_free = !path_is_file(aside);
        if (is_free && rename(path, aside) == 0)
            return aside;
        free(aside);
        if (is_free)
            return NULL;
    }
}

void editing_undo(Player *player)
{
    Reading *reading = &player->reading;
    if (!reading->copy)
        return;
    char *aside = lesson_challenge(player) ? set_aside(reading->copy) : NULL;
    notify(player, tr(player->phrases, "Back to the original. Yours is in %s."),
           aside ? aside : reading->copy);
    editing_stop(player);
    reading->options.use_solution = false;
    if (staging_redo(player, reading->options) && aside)
        start_copy(player, true);
    free(aside);
}

void editing_hint(Player *player)
{
    const Challenge *challenge = lesson_challenge(player);
    int *shown = &player->reading.hints_shown;
    if (!challenge || challenge->hints.count == 0) {
        notify(player, "%s", tr(player->phrases, "This step has no hints."));
        return;
    }
    if (*shown == 0 || player->panel == PANEL_HINTS)
        *shown = MINIMUM(*shown + 1, challenge->hints.count);
    player->panel = PANEL_HINTS;
}

void editing_toggle_solution(Player *player)
{
    if (!lesson_challenge(player))
        return;
    StageOptions options = player->reading.options;
    options.use_solution = !options.use_solution;
    options.edited_code = options.use_solution ? NULL : player->reading.copy;
    player->panel = PANEL_NONE;
    staging_redo(player, options);
}
