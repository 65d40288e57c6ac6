/* A picture draws its own legend. In a race, both racers' entries are gathered in a `Legend`, for
 * one row beneath them. */
#include "view/widgets/legend.h"

#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/query/progress.h"

#include <math.h>

void draw_legend_row(const Phrases *phrases, Pane row, const LegendEntry *entries, int count)
{
    int column = 0;
    for (const LegendEntry *entry = entries; entry < entries + count; entry++) {
        const char *meaning = entry->meaning ? tr(phrases, entry->meaning) : NULL;
        if (!meaning ||
            column + utf8_width(entry->mark.glyph) + 1 + utf8_width(meaning) > row.width)
            continue;
        column = draw_mark(row, 0, column, entry->mark) + 1;
        column = pane_text(row, 0, column, ROLE_FAINT, meaning) + (row.width < 90 ? 2 : 3);
    }
}

/* Both racers offer the same entries, which are kept once. */
static void share_entry(Legend *legend, LegendEntry entry)
{
    if (!entry.meaning || legend->count == MAX_LEGEND_ENTRIES)
        return;
    for (int i = 0; i < legend->count; i++)
        if (string_equal(legend->entries[i].meaning, entry.meaning))
            return;
    legend->glyphs[legend->count] = short_format("%s", entry.mark.glyph);
    entry.mark.glyph = legend->glyphs[legend->count].text;
    legend->entries[legend->count++] = entry;
}

void draw_legend(const ViewContext *at, Pane *body, bool has_room, const LegendEntry *entries,
                 int count)
{
    Legend *shared = at->scene->race.shared_legend;
    for (int i = 0; shared && i < count; i++)
        share_entry(shared, entries[i]);
    if (!shared && has_room)
        draw_legend_row(at->phrases, take_bottom(body, 1), entries, count);
}

/* The bar is time, so the winner's stops short; the figure tells who is ahead until then. */
static void draw_racer_progress(const ViewContext *at, Pane row)
{
    enum { FIGURE_COLUMNS = 24 };
    int width = MAXIMUM(0, row.width - FIGURE_COLUMNS);
    int filled = at->scene->hide_outcome ? 0 : (int)lround(time_taken(at) * width);
    pane_repeat(row, 0, 0, ROLE_BORDER, "─", width);
    Mark end = has_faulted(at) ? (Mark){GLYPH_FAULT, ROLE_BAD} : MARK_DONE;
    pane_repeat(row, 0, 0, at->is_over ? end.style : ROLE_FIGURE, "━", filled);
    if (at->scene->hide_outcome)
        return;
    if (at->is_over)
        pane_right(row, 0, row.width, end.style | STYLE_FILLED | STYLE_BOLD, " %s %s ", end.glyph,
                   elapsed_text(at).text);
    else
        pane_right(row, 0, row.width, ROLE_TEXT, tr(at->phrases, "%d%% of the work done"),
                   percent_of(work_done(at), 1));
}

void draw_footer_entries(const ViewContext *at, Pane *body, int kept_rows,
                         const LegendEntry *entries, int count)
{
    if (at->is_race && !at->scene->race.is_aside && body->height > 2)
        draw_racer_progress(at, take_bottom(body, 1));
    draw_legend(at, body, body->height > kept_rows, entries, count);
}
