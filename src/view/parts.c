/* Marks, titles, legends, bars and chips. */
#include "view/parts.h"

#include <math.h>

enum { SERIES_IN_USE = 6 };
/* The rows from which a pane has room for a headline in big digits. */
enum { HEADED_ROWS = 12 };

int draw_mark(Pane pane, int row, int column, Mark mark)
{
    return pane_text(pane, row, column, mark.style, mark.glyph);
}

Mark state_mark(const StateRecord *state)
{
    if (!state)
        return MARK_IDLE;
    switch (state->state) {
    case STATE_SELECTED: return MARK_ACTIVE;
    case STATE_READY: return MARK_WAITING;
    case STATE_COMPLETED: return MARK_DONE;
    default: break;
    }
    switch (state->reason) {
    case STALL_BARRIER: return MARK_BARRIER;
    case STALL_MEMORY:
    case STALL_MEMORY_BUSY:
    case STALL_SHARED:
    case STALL_SHARED_BUSY: return MARK_STALLED;
    default: return MARK_DELAYED;
    }
}

Mark pass_mark(int current, int pass)
{
    return pass < current ? MARK_DONE : pass == current ? MARK_ACTIVE : MARK_WAITING;
}

Role series_role(int64_t number)
{
    return (Role)(ROLE_SERIES_0 + (uint64_t)number % SERIES_IN_USE);
}

Style lane_style(const Moment *at, LaneMask lanes, Style style)
{
    if (lanes & at->scene->highlights.lanes)
        return ROLE_HIGHLIGHT | (style & STYLE_WASHED);
    return has_lane(lanes, at->lane) && !at->is_race ? ROLE_SELECTION | (style & STYLE_WASHED)
                                                     : style;
}

Pane draw_title(const Moment *at, Pane pane, const char *title, const char *headline)
{
    Words whole = at->is_race ? words("%s · %s", at->scene->label, title) : words("%s", title);
    pane_rule(pane, 0, whole.text, headline);
    return pane_part(pane, 1, MARGIN, pane.width - MARGIN - 1, pane.height - 1);
}

/* Numbers are drawn in big digits, and the words between them stand on the same baseline. Those
 * words get room on both sides, or "1 of 32" would read as 132 from the back row. */
static int draw_big_words(Pane pane, int column, int scale, const char *text)
{
    const char *start = text;
    for (size_t length; *text; text += length) {
        bool is_number = *text >= '0' && *text <= '9';
        length = is_number ? strspn(text, "0123456789.,%") : strcspn(text, "0123456789");
        length -= is_number && strchr(".,", text[length - 1]);
        Words part = words("%.*s", (int)length, text);
        int gap =
            text > start && text[length] ? MAXIMUM(0, 7 * scale - utf8_width(part.text)) / 2 : 0;
        column = is_number ? pane_big(pane, 0, column, scale, ROLE_FIGURE, part.text)
                           : pane_text(pane, big_height(scale) - 1, column + gap, ROLE_STRONG,
                                       part.text) +
                                 gap;
    }
    return column;
}

Pane draw_headed(const Moment *at, Pane pane, const char *title, const char *headline)
{
    Pane body = draw_title(at, pane, title, headline);
    if (!at->scene->presenting || pane.height < HEADED_ROWS)
        return body;
    int scale = pane.height >= 2 * HEADED_ROWS && pane.width > 110 ? 2 : 1;
    Pane top = take_top(&body, big_height(scale) + (pane.height > HEADED_ROWS + 2));
    int width = headline ? draw_big_words((Pane){0}, 0, scale, headline) : 0;
    /* Above a question, any large number would be taken for its answer. */
    if (headline && width <= top.width && !at->scene->hide_outcome)
        draw_big_words(top, (top.width - width) / 2, scale, headline);
    return body;
}

Heights headed_heights(const Scene *scene, int least, int good, int most)
{
    return (Heights){
        least, good,
        scene->presenting
            ? MAXIMUM(most + big_height(most + 4 < 2 * HEADED_ROWS ? 1 : 2) + 1, HEADED_ROWS)
            : most};
}

Pane take_top(Pane *pane, int rows)
{
    Pane top = pane_part(*pane, 0, 0, pane->width, rows);
    *pane = pane_part(*pane, top.height, 0, pane->width, pane->height);
    return top;
}

Pane take_bottom(Pane *pane, int rows)
{
    Pane bottom = pane_part(*pane, pane->height - rows, 0, pane->width, rows);
    pane->height -= bottom.height;
    return bottom;
}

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

static void share_entry(Legend *legend, LegendEntry entry)
{
    if (!entry.meaning || legend->count == MAX_LEGEND_ENTRIES)
        return;
    for (int i = 0; i < legend->count; i++)
        if (string_equal(legend->entries[i].meaning, entry.meaning))
            return;
    legend->glyphs[legend->count] = words("%s", entry.mark.glyph);
    entry.mark.glyph = legend->glyphs[legend->count].text;
    legend->entries[legend->count++] = entry;
}

void draw_legend(const Moment *at, Pane *body, bool has_room, const LegendEntry *entries, int count)
{
    Legend *shared = at->scene->shared_legend;
    for (int i = 0; shared && i < count; i++)
        share_entry(shared, entries[i]);
    if (!shared && has_room)
        draw_legend_row(at->phrases, take_bottom(body, 1), entries, count);
}

Words elapsed_words(const Moment *at)
{
    if (at->scene->counts_seconds)
        return duration_words(at, elapsed_cycles(at));
    return words(tr(at->phrases, "%s cycles"), count_words(elapsed_cycles(at)).text);
}

/* The bar is time, so the winner's stops short; the figure tells who is ahead until then. */
static void draw_racer_progress(const Moment *at, Pane row)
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
                   elapsed_words(at).text);
    else
        pane_right(row, 0, row.width, ROLE_TEXT, tr(at->phrases, "%d%% of the work done"),
                   percent(work_done(at), 1));
}

void draw_footer_entries(const Moment *at, Pane *body, int kept_rows, const LegendEntry *entries,
                         int count)
{
    if (at->is_race && !at->scene->is_aside && body->height > 2)
        draw_racer_progress(at, take_bottom(body, 1));
    draw_legend(at, body, body->height > kept_rows, entries, count);
}

void draw_axis_label(Pane row, int column, int pointer, const char *label)
{
    int end = column + utf8_width(label);
    if (end <= row.width && (pointer == NONE || pointer < column - 1 || pointer > end))
        pane_text(row, 0, column, ROLE_FAINT, label);
}

void draw_notice(Pane pane, const char *notice)
{
    pane_centred(pane, (pane.height - 1) / 2, ROLE_FAINT, notice);
}

void draw_upright_bar(Pane pane, double share, Style style)
{
    static const char *const eighths[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", GLYPH_ACTIVE};
    int left = share > 0 ? MAXIMUM(1, (int)lround(MINIMUM(share, 1) * pane.height * 8)) : 0;
    for (; left > 0 && pane.height > 0; left -= 8)
        pane_fill(take_bottom(&pane, 1), style, eighths[MINIMUM(left, 8) - 1]);
}

Pane draw_box(Pane pane, const char *name, const char *note, bool is_busy)
{
    pane_box(pane, is_busy ? ROLE_ACTIVE : ROLE_FAINT);
    pane_centred(pane_part(pane, 0, 1, pane.width - 2, 1), 0, ROLE_STRONG,
                 words(" %s ", name).text);
    if (*note && utf8_width(note) + 2 <= pane.width)
        pane_centred(pane, pane.height - 1, ROLE_FAINT,
                     utf8_width(note) + 4 <= pane.width ? words(" %s ", note).text : note);
    int margin = pane.width > 11 ? 2 : 1;
    return pane_part(pane, 1, margin, pane.width - 2 * margin, pane.height - 2);
}

void draw_bar(Pane pane, double share, Style style)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int filled = share > 0 ? (int)ceil(MINIMUM(share, 1) * pane.width * 8 - 1e-6) : 0;
    for (int row = 0; row < pane.height; row++) {
        if (row == (pane.height - 1) / 2)
            pane_repeat(pane, row, 0, ROLE_IDLE, GLYPH_IDLE, pane.width);
        int end = pane_repeat(pane, row, 0, style, GLYPH_ACTIVE, filled / 8);
        pane_text(pane, row, end, style, eighths[filled % 8]);
    }
}

void draw_squares(Pane row, double share, Style style, Mark rest)
{
    pane_repeat(row, 0, 0, rest.style, rest.glyph, row.width);
    if (share > 0)
        pane_repeat(row, 0, 0, style, GLYPH_RAN,
                    MAXIMUM(1, (int)lround(MINIMUM(share, 1) * row.width)));
}

/* The glyph always shows beside the label, so that the state can be read without colour. */
void draw_chip(Pane pane, Mark mark, const char *label)
{
    bool is_solid = string_equal(mark.glyph, GLYPH_ACTIVE);
    bool is_shade = string_equal(mark.glyph, GLYPH_WAITING);
    int width = utf8_width(label), row = (pane.height - 1) / 2;
    if (width >= pane.width)
        width = 0;
    int column = MAXIMUM(1, (pane.width - width + 1) / 2);
    Style ground = is_solid || pane.width == 1 ? mark.style : mark.style | STYLE_TINTED;
    pane_fill(pane, ground, is_solid || is_shade ? mark.glyph : " ");
    pane_text(pane, row, column - 1, ground, mark.glyph);
    if (width)
        pane_text(pane, row, column, (is_solid ? mark.style | STYLE_FILLED : ground) | STYLE_BOLD,
                  label);
}

void draw_chain(Pane row, const Words *steps, int count)
{
    int column = 0;
    for (int i = 0; i < count && column + 3 + utf8_width(steps[i].text) <= row.width; i++) {
        if (i > 0)
            column = pane_text(row, 0, column, ROLE_SELECTION, " " GLYPH_POINTER " ");
        column = pane_text(row, 0, column, i ? ROLE_TEXT : ROLE_SELECTION, steps[i].text);
    }
}

int window_start(int wanted, int visible, int total, int scroll)
{
    int last = MAXIMUM(0, total - visible);
    int start = CLAMP(wanted - visible / 2, 0, last);
    return (int)CLAMP((int64_t)start + scroll, 0, last);
}

double round_step(double least)
{
    if (!(least > 0) || isinf(least))
        return 1;
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
