/* What sets two racers apart: their machines, and the lines of their listings. The part that
 * differs is marked, and what room is left goes to the lines around. */
#include "base/utf8.h"
#include "player/panes/pane.h"
#include "view/canvas/glyphs.h"
#include "view/narrate/machine.h"
#include "view/query/excerpt.h"
#include "view/widgets/code.h"
#include "view/widgets/title.h"

enum {
    PAIR = 2, /* Rows: one for each racer. */
    GUTTER = 9,
    CONTEXT_ROWS = 2,
    MOST_GOOD_ROWS = 8,
};

static const SystemOptions *options_of(const PaneContext *context, int racer)
{
    return system_options(history_system(context->stage->racers[racer].history));
}

static void add_part(Text *text, const char *part)
{
    text_format(text, "%s%s", text->length > 0 ? " · " : "", part);
}

/* What this racer runs on and the other does not. Empty if that is nothing. */
static Text describe_setting(const PaneContext *context, int racer)
{
    const SystemOptions *own = options_of(context, racer), *other = options_of(context, 1 - racer);
    Text text = {0};
    if (own->program->is_optimised != other->program->is_optimised)
        add_part(&text, tr(context->phrases, own->program->is_optimised ? PHRASE("optimiser on")
                                                                        : PHRASE("optimiser off")));
    /* Machines of two makes differ in nearly every figure, so their names say more. */
    if (!string_equal(own->machine->gpu.product, other->machine->gpu.product)) {
        add_part(&text, own->machine->gpu.product);
        return text;
    }
    FieldList fields = machine_differences(own->machine, other->machine);
    array_each (field, &fields)
        add_part(&text, machine_field_text(context->phrases, own->machine, *field).text);
    array_free(&fields);
    return text;
}

static int setting_rows(const PaneContext *context)
{
    Text text = describe_setting(context, 0);
    int rows = text.length > 0 ? PAIR : 0;
    text_free(&text);
    return rows;
}

static bool has_difference(const Stage *stage)
{
    return stage->difference != NULL;
}

/* Two kernels with little in common stand side by side, if each then has room. */
static bool has_two_columns(const Difference *difference, int width)
{
    return difference->is_rewrite && (width - COLUMN_GAP) / 2 >= LEAST_COLUMN_WIDTH;
}

/* `racer` is NONE for the one column that holds both. */
static bool is_in_column(const DifferenceRow *line, int racer, int ranks)
{
    return line->rank < ranks && (racer == NONE || line->racer != 1 - racer);
}

/* The rows that the lines of the first `ranks` ranks take. */
static int rows_for(const Difference *difference, int ranks, int width)
{
    int rows[MAX_RACERS] = {0};
    for (int racer = 0; racer < MAX_RACERS; racer++)
        array_each (line, &difference->rows)
            rows[racer] +=
                is_in_column(line, has_two_columns(difference, width) ? racer : NONE, ranks);
    return MAXIMUM(rows[0], rows[1]);
}

static Heights measure(const PaneContent *content, const PaneContext *context, int width)
{
    (void)content;
    const Difference *difference = context->stage->difference;
    int setting = setting_rows(context);
    int most = 1 + setting + rows_for(difference, difference->rows.count, width);
    int telling = setting + rows_for(difference, difference->telling, width);
    return (Heights){.least = MINIMUM(PAIR, most),
                     .good = MINIMUM(1 + MINIMUM(telling, MOST_GOOD_ROWS) + CONTEXT_ROWS, most),
                     .most = most};
}

static void draw_badge(Pane row, int racer)
{
    pane_format(row, 0, MARGIN, ROLE_STRONG, "%c", 'A' + racer);
}

/* The columns that the text's first `bytes` take. */
static int columns_of(const char *text, int bytes)
{
    int columns = 0;
    for (const char *at = text; at < text + bytes;) {
        const char *start = at;
        columns += utf8_next(&at) == '\t'
                       ? CODE_TAB_COLUMNS - columns % CODE_TAB_COLUMNS
                       : utf8_width(short_format("%.*s", (int)(at - start), start).text);
    }
    return columns;
}

static int indentation_of(const DifferenceRow *line)
{
    return columns_of(line->line.text, (int)strspn(line->line.text, " \t"));
}

/* Bytes of a line that are replaced by an ellipsis. */
typedef struct Elision {
    int from, to;
} Elision;

/* Where the marked part would end out of sight, what stands before it makes way. The line's first
 * word stays. */
static Elision elision_of(const DifferenceRow *line, int width)
{
    enum { BYTES_KEPT_BEFORE = 8 };
    const char *text = line->line.text;
    int first = 0, end = (int)strlen(text);
    while (end > 0 && !line->marks[end - 1])
        end--;
    if (columns_of(text, end) < width || end == 0)
        return (Elision){0};
    while (!line->marks[first])
        first++;
    const char *from = token_end(text + strspn(text, " \t"));
    from += *from == '(';
    const char *to = from;
    while (*to && token_end(to) - text <= first - BYTES_KEPT_BEFORE)
        to = token_end(to);
    return to > from + 1 ? (Elision){(int)(from - text), (int)(to - text)} : (Elision){0};
}

/* Returns the columns used. */
static int draw_marked_code(const DifferenceRow *line, Pane row, int skipped)
{
    const char *whole = line->line.text;
    Elision cut = elision_of(line, row.width + skipped);
    Arena arena = {0};
    const char *text =
        arena_format(&arena, "%.*s%s%s", cut.from, whole, cut.to ? GLYPH_MORE : "", whole + cut.to);
    int end = draw_code(row, source_new(&arena, "", text), 1, skipped, false);
    int shift = (int)strlen(whole) - (int)strlen(text);
    for (int from = 0, to; whole[from]; from = to) {
        for (to = from + 1; whole[to] && line->marks[to] == line->marks[from];)
            to++;
        if (!line->marks[from])
            continue;
        int left = columns_of(text, from - shift);
        pane_set_style(pane_part(row, 0, left - skipped, columns_of(text, to - shift) - left, 1),
                       ROLE_HIGHLIGHT | STYLE_BOLD | STYLE_UNDERLINED);
    }
    arena_free(&arena);
    return end;
}

/* A racer's letter stands at the first of its rows, and a line leads down from it. Returns the
 * column where the row ends. */
static int draw_row(const DifferenceRow *line, const DifferenceRow *above, Pane row, int skipped)
{
    if (line->racer != NONE && above && above->racer == line->racer)
        pane_text(row, 0, MARGIN, ROLE_FAINT, "│");
    else if (line->racer != NONE)
        draw_badge(row, line->racer);
    if (line->line.number > 0)
        pane_right(row, 0, GUTTER - 2, line->is_change ? ROLE_HIGHLIGHT : ROLE_FAINT, "%d",
                   line->line.number);
    return GUTTER + draw_marked_code(line, pane_part(row, 0, GUTTER, row.width - GUTTER - 1, 1),
                                     MINIMUM(skipped, indentation_of(line)));
}

/* The indentation that all the shown lines of code have. */
static int common_indentation(const Difference *difference, int ranks)
{
    int least = INT32_MAX;
    array_each (line, &difference->rows)
        if (line->rank < ranks && line->line.kind == LINE_OF_CODE)
            least = MINIMUM(least, indentation_of(line));
    return least;
}

static ShortString left_out_text(const PaneContext *context, int racer, int ranks)
{
    int changed = 0, same = 0;
    array_each (line, &context->stage->difference->rows)
        *(line->is_change ? &changed : &same) +=
            line->rank >= ranks && is_in_column(line, racer, INT32_MAX);
    if (changed > 0)
        return short_format(
            tr_count(context->phrases, changed, "… %d more differs", "… %d more differ"), changed);
    return same > 0
               ? short_format(tr_count(context->phrases, same, "… %d more line", "… %d more lines"),
                              same)
               : (ShortString){0};
}

static void draw_settings(const PaneContext *context, Pane pane)
{
    for (int racer = 0; racer < pane.height; racer++) {
        Pane row = pane_part(pane, racer, 0, pane.width, 1);
        Text text = describe_setting(context, racer);
        draw_badge(row, racer);
        pane_clipped(row, 0, GUTTER, row.width - GUTTER - 1, ROLE_HIGHLIGHT | STYLE_BOLD,
                     text_string(&text));
        text_free(&text);
    }
}

static void draw_column(const PaneContext *context, int racer, int ranks, Pane pane)
{
    const Difference *difference = context->stage->difference;
    const DifferenceRow *above = NULL;
    Pane row = {0};
    int end = 0, skipped = common_indentation(difference, ranks);
    array_each (line, &difference->rows) {
        if (!is_in_column(line, racer, ranks))
            continue;
        row = take_top(&pane, 1);
        end = draw_row(line, above, row, skipped);
        above = line;
    }
    ShortString left_out = left_out_text(context, racer, ranks);
    if (end + 2 + utf8_width(left_out.text) < row.width)
        pane_right(row, 0, row.width - 1, ROLE_FAINT, "%s", left_out.text);
    else if (*left_out.text)
        pane_text(row, 0, 0, ROLE_FAINT, GLYPH_MORE);
}

/* The racers' own pictures may be out of sight, so the title holds their labels. */
static void draw(const PaneContent *content, const PaneContext *context, int track, Pane pane,
                 Viewports *viewports)
{
    (void)content, (void)track, (void)viewports;
    const Difference *difference = context->stage->difference;
    const char *labels[] = {context->scenes[0].race.label, context->scenes[1].race.label};
    Pane rule = take_top(&pane, pane.height > PAIR);
    draw_settings(context, take_top(&pane, setting_rows(context)));
    int ranks = MINIMUM(difference->rows.count, MAX_RACERS * pane.height);
    while (rows_for(difference, ranks, pane.width) > pane.height)
        ranks--;
    if (!has_two_columns(difference, pane.width)) {
        pane_rule(rule, 0, short_format("%s   %s", labels[0], labels[1]).text, NULL);
        draw_column(context, NONE, ranks, pane);
        return;
    }
    int half = (pane.width - COLUMN_GAP) / 2;
    for (int racer = 0; racer < MAX_RACERS; racer++) {
        int left = racer * (pane.width - half);
        pane_rule(pane_part(rule, 0, left, half, 1), 0, labels[racer], NULL);
        draw_column(context, racer, ranks, pane_part(pane, 0, left, half, pane.height));
    }
}

const PaneOps difference_pane = {.is_in = has_difference, .measure = measure, .draw = draw};
