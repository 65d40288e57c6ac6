/* A challenge's goals, with the reason for each that is not met. */
#include "player/draw/draw.h"

enum { GOAL_INDENT = 4, RULE_EXTRA = 7 };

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
