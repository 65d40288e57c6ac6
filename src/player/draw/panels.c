/* A panel covers the story, and as much of the pictures as its words need. */
#include "player/draw/panels.h"

#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"
#include "view/narrate/narrate.h"
#include "view/widgets/title.h"

/* Clears `rows` and a rule, and returns the place for the words. */
static Pane open_panel(PanelRoom room, int rows, const char *title, const char *remark)
{
    Pane area = room.area;
    int height = MINIMUM(MAXIMUM(rows + 1, room.least_rows), area.height);
    Pane pane = pane_part(area, area.height - height, 0, area.width, height);
    pane_fill(pane, ROLE_TEXT, " ");
    pane_rule(pane, 0, title, remark);
    return pane_part(pane, 1, MARGIN, pane.width - 2 * MARGIN, height);
}

static void mark_if_cut(Pane pane, int rows)
{
    if (rows > pane.height)
        pane_text(pane, pane.height - 1, pane.width - 1, ROLE_WARNING, GLYPH_MORE);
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

void panel_draw_error(const Shell *shell, PanelRoom room, bool has_older)
{
    if (shell->panel != PANEL_ERROR)
        return;
    const char *error = text_string(&shell->error);
    int width = room.area.width - 2 * MARGIN;
    Pane pane =
        open_panel(room, draw_error_lines(error, (Pane){0}, width),
                   tr(shell->phrases, "This does not run yet"),
                   has_older ? tr(shell->phrases, "showing the last version that ran") : NULL);
    mark_if_cut(pane, draw_error_lines(error, pane, width));
}

int panel_draw_prose(PanelRoom room, const char *title, const char *remark, const char *prose)
{
    int rows = room.aside.width > 0 ? prose_height(prose, room.aside.width - MARGIN) : 0;
    if (rows > 0 && rows < room.aside.height * 2 / 3) {
        Pane pane = take_bottom(&room.aside, rows + 2);
        pane_rule(take_top(&pane, 1), 0, title, NULL);
        pane = pane_part(pane, 0, MARGIN, pane.width, pane.height);
        pane_prose(pane, ROLE_TEXT, prose);
        pane_clipped(pane, rows, 0, pane.width, ROLE_FAINT, remark);
        return rows + 2;
    }
    rows = prose_height(prose, room.area.width - 2 * MARGIN);
    Pane pane = open_panel(room, rows, title, remark);
    mark_if_cut(pane, pane_prose(pane, ROLE_TEXT, prose));
    return 0;
}

static void describe_variable(const Scene *scene, const char *expression, Text *value)
{
    Text part = {0};
    bool is_known = scene_inspect(scene, expression, &part);
    if (is_known)
        text_format(value, "`%s` = ", expression);
    text_append(value, text_string(&part));
    if (!is_known && system_options(history_system(scene->history))->program->is_optimised)
        text_format(
            value, "\n%s",
            tr(scene->phrases, "The optimiser removes some variables: **o** turns it off."));
    text_free(&part);
}

int panel_draw_answer(const Pictures *pictures, PanelRoom room)
{
    const Viewer *viewer = pictures->viewer;
    const Phrases *phrases = pictures->context.phrases;
    Panel panel = viewer->shell->panel;
    if ((panel != PANEL_WHY && panel != PANEL_VARIABLE) || pictures->context.track_count == 0)
        return 0;
    Text prose = {0};
    for (int track = 0; track < pictures->context.track_count; track++) {
        const Scene *scene = &pictures->context.scenes[track];
        if (scene->race.label)
            text_format(&prose, "%s**%s**\n", track > 0 ? "\n" : "", scene->race.label);
        Text part = {0};
        if (panel == PANEL_WHY)
            scene_explain(scene, &part);
        else
            describe_variable(scene, text_string(&viewer->expression), &part);
        text_append(&prose, text_string(&part));
        text_free(&part);
    }
    char *title = panel == PANEL_WHY
                      ? string_copy(tr(phrases, "Why?"))
                      : string_format(tr(phrases, "In lane %d"), viewer->timeline.selection.lane);
    int rows = panel_draw_prose(room, title, tr(phrases, "esc closes"), text_string(&prose));
    text_free(&prose);
    free(title);
    return rows;
}
