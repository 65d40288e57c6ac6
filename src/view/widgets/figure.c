/* Tables and bar charts. Plots are drawn by plot.c. */
#include "view/widgets/figure.h"

#include "base/utf8.h"
#include "view/widgets/plot.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

#include <math.h>

enum {
    MAX_COLUMNS = 16,
    COLUMN_GAP = 3,
    LEAST_PLOT_ROWS = 9,
    MOST_PLOT_ROWS = 56,
    MOST_BAR_ROWS = 6
};

static int column_count(const Figure *figure)
{
    return MINIMUM(figure->columns.count, MAX_COLUMNS);
}

static int column_width(const Figure *figure, int column)
{
    int width = utf8_width(figure->columns.items[column]);
    array_each (row, &figure->rows)
        width = MAXIMUM(width, utf8_width(row->cells[column]));
    return width;
}

/* A column whose cells all start with a digit, such as "4 KiB", lines up on the right. */
static bool is_numeric(const Figure *figure, int column)
{
    array_each (row, &figure->rows)
        if (isnan(row->values[column]) && *row->cells[column] &&
            !strchr("0123456789-?", *row->cells[column]))
            return false;
    return true;
}

typedef struct TableColumns {
    int left[MAX_COLUMNS], width[MAX_COLUMNS];
    int bar_left, bar_width, end;
} TableColumns;

/* The widest column gives way until all fit. A bar takes the room that is left. */
static TableColumns columns_for(const Figure *figure, int width)
{
    enum { LEAST_BAR = 12, LONGEST_BAR = 200 };
    TableColumns columns = {0};
    int count = column_count(figure), total = 0;
    bool has_bar = figure->kind == FIGURE_BARS && count > 1;
    for (int i = 0; i < count; i++)
        total += columns.width[i] = MINIMUM(width, column_width(figure, i));
    int room = width - (has_bar ? LEAST_BAR + 1 : 0);
    int gap = CLAMP((room - total) / MAXIMUM(1, count - 1), 1,
                    has_bar      ? 2
                    : width > 90 ? 3 * COLUMN_GAP
                                 : COLUMN_GAP);
    for (total += gap * (count - 1); total > MAXIMUM(room, gap * count); total--) {
        int widest = 0;
        for (int i = 1; i < count; i++)
            widest = columns.width[i] > columns.width[widest] ? i : widest;
        columns.width[widest]--;
    }
    columns.bar_width = has_bar ? CLAMP(width - total - gap, 0, LONGEST_BAR) : 0;
    for (int i = 0; i < count; i++) {
        if (i == 1 && has_bar) {
            columns.bar_left = columns.end + gap;
            columns.end += gap + columns.bar_width;
        }
        columns.left[i] = columns.end + (i ? gap : 0);
        columns.end = columns.left[i] + columns.width[i];
    }
    return columns;
}

static void draw_cells(const Figure *figure, Pane pane, const TableColumns *columns,
                       const char *const *cells, Style style)
{
    for (int i = 0; i < column_count(figure); i++) {
        int indent =
            is_numeric(figure, i) ? MAXIMUM(0, columns->width[i] - utf8_width(cells[i])) : 0;
        bool is_headline = i == 1 && figure->kind == FIGURE_BARS && style == ROLE_TEXT;
        pane_clipped(pane, (pane.height - 1) / 2, columns->left[i] + indent, columns->width[i],
                     is_headline ? ROLE_STRONG : style, cells[i]);
    }
}

/* A logarithmic axis has no zero, so it starts at half of the least value, which still gets a
 * bar. */
static double bar_share(const Figure *figure, double value)
{
    double least = INFINITY, most = 0;
    array_each (row, &figure->rows)
        if (row->values[1] > 0 && isfinite(row->values[1])) {
            least = MINIMUM(least, row->values[1]);
            most = MAXIMUM(most, row->values[1]);
        }
    if (!(value > 0) || most == 0)
        return 0;
    return figure->logarithmic_y ? log(2 * value / least) / log(2 * most / least) : value / most;
}

static void draw_rows(const Figure *figure, Pane body)
{
    TableColumns columns = columns_for(figure, body.width);
    int count = MAXIMUM(1, figure->rows.count);
    bool is_table = figure->kind == FIGURE_TABLE;
    int head = 1 + (is_table && body.height > count + 1);
    int height = CLAMP((body.height - head + 1) / count, 1, is_table ? 2 : MOST_BAR_ROWS);
    height -= height > 2 && height % 2; /* A label needs a middle row to stand on. */
    take_top(&body, MAXIMUM(0, body.height - head - count * height + (height > 1)) / 2);
    draw_cells(figure, take_top(&body, 1), &columns, figure->columns.items, ROLE_FAINT);
    if (head > 1)
        pane_repeat(take_top(&body, 1), 0, 0, ROLE_BORDER, "─", columns.end);
    array_each (row, &figure->rows) {
        Pane pane = pane_part(take_top(&body, height), 0, 0, body.width, MAXIMUM(1, height - 1));
        draw_cells(figure, pane, &columns, row->cells, row->is_marked ? ROLE_FIGURE : ROLE_TEXT);
        /* The pointer stands in the margin, to the left of the pane that the rows were given. */
        if (row->is_marked && pane.height)
            pane_text((Pane){.canvas = pane.canvas,
                             .top = pane.top,
                             .left = pane.left - MARGIN,
                             .width = 1,
                             .height = pane.height},
                      (pane.height - 1) / 2, 0, ROLE_FIGURE, GLYPH_POINTER);
        Pane bar = pane_part(pane, 0, columns.bar_left, columns.bar_width, pane.height);
        Role role = row->is_marked ? ROLE_WAITING : ROLE_ACTIVE;
        if (bar.width && height > 1)
            draw_bar(bar, bar_share(figure, row->values[1]), role);
        else if (bar.width)
            draw_squares(bar, bar_share(figure, row->values[1]), role, MARK_IDLE);
    }
}

static void draw_plot(const Figure *figure, Pane body)
{
    Plot plot = {.x = {.is_logarithmic = figure->logarithmic_x},
                 .y = {.is_logarithmic = figure->logarithmic_y}};
    array_each (row, &figure->rows) {
        scale_include(&plot.x, row->values[0]);
        for (int i = 1; i < column_count(figure); i++)
            scale_include(&plot.y, row->values[i]);
    }
    Pane legend = take_top(&body, 1);
    plot_frame(&plot, body);
    for (int i = 1, column = 0; i < column_count(figure); i++) {
        column = draw_mark(legend, 0, column, plot_mark(i - 1));
        column = pane_text(legend, 0, column + 1, series_role(i - 1), figure->columns.items[i]) +
                 COLUMN_GAP;
        for (int j = 1; j < figure->rows.count; j++) {
            const FigureRow *from = &figure->rows.items[j - 1], *to = from + 1;
            plot_line(&plot, from->values[0], from->values[i], to->values[0], to->values[i],
                      series_role(i - 1));
        }
    }
    pane_right(legend, 0, legend.width, ROLE_FAINT, " %s " GLYPH_POINTER, figure->columns.items[0]);
    array_each (row, &figure->rows) {
        plot_x_label(&plot, row->values[0], row->cells[0]);
        for (int i = column_count(figure) - 1; i > 0; i--)
            plot_point(&plot, row->values[0], row->values[i], plot_mark(i - 1),
                       row->is_marked ? row->cells[i] : NULL);
    }
}

int figure_height(const Figure *figure)
{
    return figure->kind == FIGURE_PLOT ? LEAST_PLOT_ROWS : 2 + figure->rows.count;
}

int figure_most_height(const Figure *figure, int width)
{
    if (figure->kind == FIGURE_PLOT)
        return CLAMP(width / 4, LEAST_PLOT_ROWS, MOST_PLOT_ROWS);
    return figure->kind == FIGURE_TABLE ? 4 + 2 * figure->rows.count
                                        : 3 + MOST_BAR_ROWS * figure->rows.count;
}

int figure_width(const Figure *figure)
{
    int width = 2 * MARGIN;
    for (int i = 0; i < column_count(figure); i++)
        width += column_width(figure, i) + (i > 0 ? COLUMN_GAP : 0);
    return width;
}

void figure_draw(const Figure *figure, Pane pane)
{
    pane_rule(pane, 0, figure->title, figure->remark);
    Pane body = pane_part(pane, 1, MARGIN, pane.width - 2 * MARGIN, pane.height);
    if (figure->columns.count == 0 || body.width == 0)
        return;
    if (figure->kind == FIGURE_PLOT)
        draw_plot(figure, body);
    else
        draw_rows(figure, body);
}
