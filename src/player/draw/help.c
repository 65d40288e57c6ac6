/* The list of keys, written from the table that binds them. */
#include "player/draw/draw.h"

enum { HELP_COLUMN = 38, KEYS_COLUMNS = 12 };

/* On the map, the list shows what the keys will do in a lesson. */
static bool applies(const Player *player, const Binding *binding)
{
    return binding->places &
           (player_places(player) | (player->screen == SCREEN_MAP ? IN_LESSON : 0));
}

static void draw_binding(const Player *player, Pane pane, int row, const Binding *binding)
{
    Text keys = {0};
    key_label(player->phrases, binding->forward[0], player->options.ascii, &keys);
    if (binding->backward[0] && binding->action != ACTION_FOCUS) {
        Text other = {0};
        key_label(player->phrases, binding->backward[0], player->options.ascii, &other);
        const char *label = text_string(&other);
        text_format(&keys, " %s",
                    string_starts_with(label, "shift-") ? strchr(label, '-') + 1 : label);
        text_free(&other);
    }
    if (utf8_width(keys.bytes) > KEYS_COLUMNS - 2)
        text_truncate(&keys, strcspn(keys.bytes, " "));
    pane_right(pane, row, KEYS_COLUMNS - 2, ROLE_KEY, "%s", text_string(&keys));
    pane_clipped(pane, row, KEYS_COLUMNS, HELP_COLUMN - KEYS_COLUMNS, ROLE_TEXT,
                 tr(player->phrases, binding->help));
    text_free(&keys);
}

/* What the time bar's marks mean. Returns the next free row. */
static int draw_marks(const Player *player, Pane column, int row)
{
    pane_text(column, row++, KEYS_COLUMNS, ROLE_TITLE, tr(player->phrases, "On the time bar"));
    static const char *const marks[][2] = {
        {GLYPH_DATA " " GLYPH_MARK, PHRASE("now, a pause")},
        {"d c m", PHRASE("where those keys lead")},
    };
    for (int i = 0; i < COUNT_OF(marks); i++, row++) {
        pane_right(column, row, KEYS_COLUMNS - 2, ROLE_KEY, "%s", marks[i][0]);
        pane_text(column, row, KEYS_COLUMNS, ROLE_TEXT, tr(player->phrases, marks[i][1]));
    }
    return row;
}

/* Two columns, the second starting at the first heading past the middle. Returns the rows used. */
static int draw_bindings(const Player *player, Pane pane, int gap)
{
    int total = 0, drawn = 0, row = 0, rows = 0;
    for (int i = 0; binding_at(i); i++)
        total += applies(player, binding_at(i));
    Pane column = pane_part(pane, 0, 0, HELP_COLUMN, pane.height);
    bool is_second = false;
    for (int i = 0; binding_at(i); i++) {
        const Binding *binding = binding_at(i);
        if (binding->heading && !is_second && 2 * drawn >= total) {
            column = pane_part(pane, 0, HELP_COLUMN, HELP_COLUMN, pane.height);
            is_second = true;
            row = 0;
        }
        if (binding->heading) {
            row += row > 0 ? gap : 0;
            pane_text(column, row++, KEYS_COLUMNS, ROLE_TITLE,
                      tr(player->phrases, binding->heading));
        }
        if (applies(player, binding)) {
            draw_binding(player, column, row++, binding);
            drawn++;
        }
        rows = MAXIMUM(rows, row);
    }
    row = draw_marks(player, column, row + gap);
    return MAXIMUM(rows, row);
}

void help_draw(Player *player, Pane screen)
{
    Pane nowhere = pane_part(screen, 0, 0, 0, 0);
    int gap = draw_bindings(player, nowhere, 1) + 2 <= screen.height;
    Pane pane = overlay_box(player, screen, 2 * HELP_COLUMN, draw_bindings(player, nowhere, gap),
                            tr(player->phrases, "the mouse clicks and scrolls; any key closes"));
    draw_bindings(player, pane, gap);
}
