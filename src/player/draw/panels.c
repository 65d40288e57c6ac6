/* What stands in for the story on request: the answer to "why?", a variable's value, or an error.
 * A panel takes no keys, so the student can step through time and watch it change. */
#include "player/draw/draw.h"

/* Clears `rows` and a rule at the bottom of `area`, and no fewer than the story takes. */
static Pane open_panel(Player *player, Pane area, int rows, const char *title, const char *remark)
{
    int least = player->screen == SCREEN_MAP ? 0 : story_height(player, area.width);
    int height = MINIMUM(MAXIMUM(rows + 1, least), area.height);
    Pane pane = pane_part(area, area.height - height, 0, area.width, height);
    pane_fill(pane, ROLE_TEXT, " ");
    pane_rule(pane, 0, title, remark);
    return pane_part(pane, 1, MARGIN, pane.width - 2 * MARGIN, height);
}

/* A message wraps, but the source line and its caret must keep their columns. */
static int draw_error_lines(const char *error, Pane pane, int width)
{
    int row = 0;
    for (const char *line = error; *line;) {
        size_t length = strcspn(line, "\n");
        char *copy = string_format("%.*s", (int)length, line);
        if (*copy != ' ')
            row += pane.height > 0
                       ? pane_prose(pane_part(pane, row, 0, width, pane.height), ROLE_BAD, copy)
                       : prose_height(copy, width);
        else
            pane_text(pane, row++, 0, ROLE_CODE, copy);
        free(copy);
        line += length + (line[length] == '\n');
    }
    return row;
}

static void draw_error(Player *player, Pane area)
{
    const char *error = text_string(&player->error);
    int width = area.width - 2 * MARGIN;
    int rows = draw_error_lines(error, pane_part(area, 0, 0, 0, 0), width);
    bool has_older = player->reading.stage || player->screen == SCREEN_PROGRAM;
    Pane pane =
        open_panel(player, area, rows, tr(player->phrases, "This does not run yet"),
                   has_older ? tr(player->phrases, "showing the last version that ran") : NULL);
    draw_error_lines(error, pane, width);
}

static void draw_answer(Player *player, Pane area, const char *expression)
{
    Text prose = {0};
    for (int track = 0; track < player->track_count; track++) {
        Scene scene = scene_of(player, track);
        if (scene.label)
            text_format(&prose, "%s**%s**\n", track > 0 ? "\n" : "", scene.label);
        Text part = {0};
        bool is_known = !expression || scene_inspect(&scene, expression, &part);
        if (!expression)
            scene_explain(&scene, &part);
        else if (is_known)
            text_format(&prose, "`%s` = ", expression);
        text_append(&prose, text_string(&part));
        if (!is_known && system_options(history_system(scene.history))->program->is_optimised)
            text_format(
                &prose, "\n%s",
                tr(player->phrases, "The optimiser removes some variables: **o** turns it off."));
        text_free(&part);
    }
    char *title = expression
                      ? string_format(tr(player->phrases, "In lane %d"), player->selection.lane)
                      : string_copy(tr(player->phrases, "Why?"));
    int rows = prose_height(text_string(&prose), area.width - 2 * MARGIN);
    Pane pane = open_panel(player, area, rows, title, tr(player->phrases, "esc closes"));
    pane_prose(pane, ROLE_TEXT, text_string(&prose));
    text_free(&prose);
    free(title);
}

static void draw_hints(Player *player, Pane area, const Challenge *challenge)
{
    int shown = MINIMUM(player->reading.hints_shown, challenge->hints.count);
    Text prose = {0};
    for (int i = 0; i < shown; i++)
        text_format(&prose, "%s**%d.** %s", i > 0 ? "\n" : "", i + 1, challenge->hints.items[i]);
    const char *remark =
        shown < challenge->hints.count ? PHRASE("h gives another") : PHRASE("H shows the solution");
    int rows = prose_height(text_string(&prose), area.width - 2 * MARGIN);
    Pane pane =
        open_panel(player, area, rows, tr(player->phrases, "Hints"), tr(player->phrases, remark));
    pane_prose(pane, ROLE_TEXT, text_string(&prose));
    text_free(&prose);
}

void panel_draw(Player *player, Pane above_bars)
{
    if (player->panel == PANEL_ERROR)
        draw_error(player, above_bars);
    else if (player->panel == PANEL_HINTS && lesson_challenge(player))
        draw_hints(player, above_bars, lesson_challenge(player));
    else if (player->panel != PANEL_NONE && player->track_count > 0)
        draw_answer(player, above_bars,
                    player->panel == PANEL_VARIABLE ? text_string(&player->expression) : NULL);
}
