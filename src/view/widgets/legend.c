/* A legend is read off the finished picture, so it cannot list a mark that is not there. In a race,
 * both racers' entries are gathered in one legend beneath them. */
#include "view/widgets/legend.h"

#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/query/progress.h"

#include <math.h>

enum { STYLE_GROUND = STYLE_FILLED | STYLE_TINTED | STYLE_WASHED };
enum { LEAST_PICTURE_ROWS = 2 };

static void add_entry(Legend *legend, const char *sample, Style style, const char *meaning)
{
    for (int i = 0; i < legend->count; i++)
        if (string_equal(legend->items[i].meaning, meaning))
            return;
    assert(legend->count < MAX_LEGEND_ENTRIES);
    legend->items[legend->count++] =
        (LegendItem){.sample = short_format("%s", sample), .style = style, .meaning = meaning};
}

/* Returns the column after the entry. */
static int draw_item(const LegendItem *item, const Phrases *phrases, Pane pane, int row, int column)
{
    column = pane_text(pane, row, column, item->style, item->sample.text);
    return pane_text(pane, row, column + (*item->sample.text != '\0'), ROLE_FAINT,
                     tr(phrases, item->meaning));
}

int legend_draw(const Legend *legend, const Phrases *phrases, Pane pane)
{
    int gap = pane.width < 90 ? 2 : 3, row = 0, column = 0;
    for (int i = 0; i < legend->count; i++) {
        int width = draw_item(&legend->items[i], phrases, (Pane){0}, 0, 0);
        if (column > 0 && column + width > pane.width) {
            if (row == pane.height - 1)
                pane_text(pane, row, MINIMUM(column, pane.width) - 1, ROLE_FAINT, GLYPH_MORE);
            row++;
            column = 0;
        }
        draw_item(&legend->items[i], phrases, pane, row, column);
        pane_set_target(pane_part(pane, row, column, width, 1), (Target){TARGET_LEGEND, i});
        column += width + gap;
    }
    return row + (legend->count > 0);
}

static bool has_character(const char *text, uint32_t character)
{
    while (*text)
        if (utf8_next(&text) == character)
            return true;
    return false;
}

/* Whether the item's sample stands for `cell`, by the rules in legend.h. */
static bool stands_for(const LegendItem *item, Cell cell)
{
    const char *sample = item->sample.text;
    bool has_role = (cell.style & STYLE_ROLE) == (item->style & STYLE_ROLE);
    bool has_ground = (cell.style & STYLE_GROUND) == (item->style & STYLE_GROUND);
    if (*sample == ' ')
        return has_ground;
    if ((unsigned char)*sample < 0x80)
        return has_ground && has_role && cell.character > ' ' && cell.character < 0x80;
    return has_role && cell.character >= 0x80 && has_character(sample, cell.character);
}

/* The glyph whose entry also explains `cell`, if it has none of its own; or 0. */
static uint32_t relative_of(Cell cell)
{
    uint32_t character = cell.character;
    if (character >= U'─' && character <= U'╿' && character != U'│')
        return U'│';
    if (character == U'▄')
        return U'█';
    if (character >= U'▀' && character <= U'▐' && character != U'█')
        return U'▄';
    return (cell.style & STYLE_FILLED) && character < 0x80 ? U'█' : 0;
}

/* The offered items that stand for `cell`, as a bit for each. */
static uint32_t items_for(const Legend *offered, Cell cell)
{
    uint32_t items = 0;
    for (; items == 0 && cell.character; cell.character = relative_of(cell))
        for (int i = 0; i < offered->count; i++)
            items |= (uint32_t)stands_for(&offered->items[i], cell) << i;
    return items;
}

/* The selection and highlights change a mark's colour and keep its glyph. Returns the first item
 * with that glyph as a bit, or 0. */
static uint32_t recoloured_item(const Legend *offered, Cell cell)
{
    for (int i = 0; i < offered->count; i++) {
        cell.style = offered->items[i].style;
        if (cell.character >= 0x80 && items_for(offered, cell) >> i & 1)
            return (uint32_t)1 << i;
    }
    return 0;
}

static void add_emphasis(Legend *legend, Cell cell)
{
    Text sample = {0};
    text_append_character(&sample, cell.character);
    add_entry(legend, text_string(&sample), cell.style,
              (cell.style & STYLE_ROLE) == ROLE_HIGHLIGHT ? PHRASE("in the text")
              : cell.target.kind == TARGET_WARP           ? PHRASE("followed warp")
                                                          : PHRASE("followed lane"));
    text_free(&sample);
}

/* Adds to `listed` the offered entries that the cells of `picture` hold. */
static void list_present(const Legend *offered, Pane picture, Legend *listed)
{
    Legend emphases = {0};
    uint32_t present = 0;
    Cell previous = {.character = ' '};
    for (int row = 0; row < picture.height; row++)
        for (int column = 0; column < picture.width; column++) {
            Cell cell = *pane_cell(picture, row, column);
            /* Most of a picture is runs of equal cells. */
            if (cell.character == previous.character && cell.style == previous.style)
                continue;
            previous = cell;
            if (cell.style & STYLE_BIG)
                continue;
            Role role = (Role)(cell.style & STYLE_ROLE);
            uint32_t items = items_for(offered, cell);
            if (!items && (role == ROLE_SELECTION || role == ROLE_HIGHLIGHT) &&
                (items = recoloured_item(offered, cell)))
                add_emphasis(&emphases, cell);
            present |= items;
        }
    for (int i = 0; i < offered->count; i++) {
        const LegendItem *item = &offered->items[i];
        if (present >> i & 1 || !*item->sample.text)
            add_entry(listed, item->sample.text, item->style, item->meaning);
    }
    for (const LegendItem *item = emphases.items; item < emphases.items + emphases.count; item++)
        add_entry(listed, item->sample.text, item->style, item->meaning);
}

void legend_finish(const Legend *offered, const Scene *scene, Pane pane)
{
    if (!pane.canvas || offered->count == 0)
        return;
    /* Some pictures draw in their margins too. */
    Pane picture =
        pane_part(pane, offered->picture.top - pane.top, 0, pane.width, offered->picture.height);
    Legend own = {0};
    list_present(offered, picture, scene->race.shared_legend ? scene->race.shared_legend : &own);
    legend_draw(&own, context_of(scene)->phrases, offered->rows);
}

void draw_legend(const ViewContext *at, Pane *body, int kept_rows, const LegendEntry *entries,
                 int count)
{
    Legend offered = {0};
    for (const LegendEntry *entry = entries; entry < entries + count; entry++)
        if (entry->meaning)
            add_entry(&offered, entry->mark.glyph, entry->mark.style, entry->meaning);
    int rows = legend_draw(&offered, at->phrases, (Pane){.width = body->width});
    /* A picture with a row less can still be read. One without its legend cannot. */
    int spare = MAXIMUM(body->height - kept_rows, body->height > LEAST_PICTURE_ROWS);
    offered.rows = take_bottom(body, at->scene->race.shared_legend ? 0 : MINIMUM(rows, spare));
    offered.picture = *body;
    if (at->scene->legend)
        *at->scene->legend = offered;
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
    draw_legend(at, body, kept_rows, entries, count);
}
