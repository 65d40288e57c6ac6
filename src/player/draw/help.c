/* Lays the bindings out in columns. */
#include "player/draw/help.h"

#include "base/utf8.h"
#include "view/canvas/glyphs.h"

enum { KEYS_COLUMNS = 12 };

static void draw_binding(const Shell *shell, Pane pane, int row, const KeyBinding *binding)
{
    Text keys = {0};
    key_label(shell->phrases, binding->forward[0], shell->options.ascii, &keys);
    if (binding->backward[0] && binding->action != ACTION_FOCUS) {
        Text other = {0};
        key_label(shell->phrases, binding->backward[0], shell->options.ascii, &other);
        const char *label = text_string(&other);
        text_format(&keys, " %s",
                    string_starts_with(label, "shift-") ? strchr(label, '-') + 1 : label);
        text_free(&other);
    }
    /* Where both keys do not fit, the first has to do. */
    if (utf8_width(keys.bytes) > KEYS_COLUMNS - 2)
        text_truncate(&keys, strcspn(keys.bytes, " "));
    pane_right(pane, row, KEYS_COLUMNS - 2, ROLE_KEY, "%s", text_string(&keys));
    pane_clipped(pane, row, KEYS_COLUMNS, HELP_COLUMN - KEYS_COLUMNS, ROLE_TEXT,
                 tr(shell->phrases, binding->help));
    text_free(&keys);
}

/* What the time bar's marks mean. Returns the next free row. */
static int draw_marks(const Shell *shell, Pane column, int row)
{
    pane_text(column, row++, KEYS_COLUMNS, ROLE_TITLE, tr(shell->phrases, "On the time bar"));
    static const char *const marks[][2] = {
        {GLYPH_DATA " " GLYPH_MARK, PHRASE("now, a pause")},
        {"d c m", PHRASE("where those keys lead")},
    };
    for (int i = 0; i < COUNT_OF(marks); i++, row++) {
        pane_right(column, row, KEYS_COLUMNS - 2, ROLE_KEY, "%s", marks[i][0]);
        pane_text(column, row, KEYS_COLUMNS, ROLE_TEXT, tr(shell->phrases, marks[i][1]));
    }
    return row;
}

/* Two columns, the second starting at the first heading past the middle. */
int help_draw(const Shell *shell, int places, Pane pane, int gap)
{
    int total = 0, drawn = 0, row = 0, rows = 0;
    for (int i = 0; binding_at(i); i++)
        total += (binding_at(i)->places & places) != 0;
    Pane column = pane_part(pane, 0, 0, HELP_COLUMN, pane.height);
    bool is_second = false;
    for (int i = 0; binding_at(i); i++) {
        const KeyBinding *binding = binding_at(i);
        if (binding->heading && !is_second && 2 * drawn >= total) {
            column = pane_part(pane, 0, HELP_COLUMN, HELP_COLUMN, pane.height);
            is_second = true;
            row = 0;
        }
        if (binding->heading) {
            row += row > 0 ? gap : 0;
            pane_text(column, row++, KEYS_COLUMNS, ROLE_TITLE,
                      tr(shell->phrases, binding->heading));
        }
        if (binding->places & places) {
            draw_binding(shell, column, row++, binding);
            drawn++;
        }
        rows = MAXIMUM(rows, row);
    }
    row = draw_marks(shell, column, row + gap);
    return MAXIMUM(rows, row);
}
