/* The student's own copy of a step's code, and challenges, which set goals for that copy.
 * A copy is an ordinary file, and nothing that the student wrote in one is ever overwritten. */
#include "base/file.h"
#include "base/utf8.h"
#include "lesson/bundled.h"
#include "player/state.h"
#include "view/glyphs.h"

#include <stdio.h>

enum { GOAL_INDENT = 4, RULE_EXTRA = 7 };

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
        lesson_restage(player, options);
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
    if (lesson_restage(player, reading->options) && aside)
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
    lesson_restage(player, options);
}

/* Leaves out folders from the start until it fits. */
static char *shorten_path(const char *path, int width)
{
    const char *rest = path;
    while (utf8_width(rest) >= width && *rest && strchr(rest + 1, '/'))
        rest = strchr(rest + 1, '/');
    return string_format("%s%s", rest == path ? "" : GLYPH_MORE, rest);
}

static void draw_goals_rule(const Player *player, Pane pane, const Challenge *challenge)
{
    int met = 0;
    array_each (goal, &challenge->goals)
        met += goal->is_met;
    const Reading *reading = &player->reading;
    char *title =
        string_format(tr(player->phrases, challenge->is_solved ? PHRASE("Solved: %d of %d goals")
                                                               : PHRASE("Goals: %d of %d")),
                      met, challenge->goals.count);
    const char *place = reading->options.use_solution
                            ? tr(player->phrases, "the solution; H goes back")
                        : reading->copy ? reading->copy
                                        : tr(player->phrases, "e opens your own copy");
    char *remark = shorten_path(place, pane.width - utf8_width(title) - RULE_EXTRA);
    pane_rule(pane, 0, title, remark);
    free(remark);
    free(title);
}

int goals_draw(const Player *player, Pane pane, int width)
{
    const Challenge *challenge = lesson_challenge(player);
    if (!challenge)
        return 0;
    draw_goals_rule(player, pane, challenge);
    int row = 1, end = 0; /* Where the row above ends, if it has only goals that are met. */
    array_each (goal, &challenge->goals) {
        char *prose = goal->feedback ? string_format("**%s:** %s", goal->text, goal->feedback)
                                     : string_copy(goal->text);
        /* Goals that are met share a row, which leaves more for the code. */
        bool joins = end > 0 && goal->is_met && end + GOAL_INDENT + utf8_width(prose) < width;
        int left = joins ? end : 0, room = width - left - GOAL_INDENT - 1;
        row -= joins;
        pane_text(pane, row, left + 2, goal->is_met ? ROLE_GOOD : ROLE_BAD,
                  goal->is_met ? GLYPH_DONE : GLYPH_FAULT);
        pane_prose(pane_part(pane, row, left + GOAL_INDENT, room, pane.height), ROLE_TEXT, prose);
        row += prose_height(prose, room);
        end = goal->is_met ? left + GOAL_INDENT + utf8_width(prose) + 2 : 0;
        free(prose);
    }
    return row;
}
