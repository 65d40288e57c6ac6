/* Lines are drawn in half blocks, which are about square, and so give a slope twice as many steps
 * as there are rows. */
#include "view/widgets/plot.h"

#include "base/numbers.h"
#include "base/utf8.h"

#include <math.h>

enum { Y_LABEL_COLUMNS = 7 };

/* A lesson may plot anything. This refuses NaN and infinity, and what would overflow below. */
static bool can_show(const Scale *scale, double value)
{
    return fabs(value) < 1e100 && (!scale->is_logarithmic || value > 1e-100);
}

void scale_include(Scale *scale, double value)
{
    if (!can_show(scale, value))
        return;
    scale->least = scale->has_values ? MINIMUM(scale->least, value) : value;
    scale->most = scale->has_values ? MAXIMUM(scale->most, value) : value;
    scale->has_values = true;
}

/* From 0 to `steps` - 1. A scale with a single value has it in the middle. */
static double position(const Scale *scale, double value, int steps)
{
    double share = scale->is_logarithmic
                       ? log(value / scale->least) / log(scale->most / scale->least)
                       : (value - scale->least) / (scale->most - scale->least);
    return (isfinite(share) ? CLAMP(share, 0, 1) : 0.5) * (steps - 1);
}

int plot_column(const Plot *plot, double x)
{
    return (int)lround(position(&plot->x, x, plot->area.width));
}

static double height_of(const Plot *plot, double y)
{
    return position(&plot->y, y, plot->area.height);
}

static int row_at(const Plot *plot, double height)
{
    return plot->area.height - 1 - (int)lround(height);
}

int plot_row(const Plot *plot, double y)
{
    return row_at(plot, height_of(plot, y));
}

static void draw_y_label(const Plot *plot, Pane pane, double y)
{
    int row = plot_row(plot, y);
    pane_right(pane, row, Y_LABEL_COLUMNS - 1, ROLE_FAINT, "%6s", format_number(y).text);
    pane_text(pane, row, Y_LABEL_COLUMNS - 1, ROLE_BORDER, "┤");
}

/* The y axis ends on round figures, and a linear one takes in zero. */
static void draw_y_axis(Plot *plot, Pane pane)
{
    Scale *y = &plot->y;
    int ticks = CLAMP(plot->area.height / 2, 1, 6);
    if (y->is_logarithmic) {
        /* The reciprocals of 1, 2 and 5 are round too, so this rounds down. */
        y->least = 1 / round_step(1 / y->least);
        int low = (int)ceil(log10(y->least) - 1e-9), high = (int)ceil(log10(y->most));
        y->most = round_step(y->most);
        draw_y_label(plot, pane, y->least);
        draw_y_label(plot, pane, y->most);
        for (int power = low; power <= high && pow(10, power) <= y->most;
             power += DIVIDE_UP(MAXIMUM(1, high - low), ticks))
            draw_y_label(plot, pane, pow(10, power));
        return;
    }
    scale_include(y, 0);
    /* Ticks lie a whole number of rows apart: the spacing that wastes the fewest rows is taken. */
    int rows = MAXIMUM(1, plot->area.height - 1), spacing = 0;
    double step = 0;
    for (int apart = MINIMUM(rows, 2); apart <= MINIMUM(rows, 6); apart++) {
        double own =
            round_step((y->most - y->least) * apart / MAXIMUM(1, rows - (y->least < 0) * apart));
        if (!spacing || own / apart < step / spacing) {
            step = own;
            spacing = apart;
        }
    }
    y->least = floor(y->least / step) * step;
    y->most = MAXIMUM(y->most, y->least + step * rows / spacing);
    for (int i = 0; i * spacing <= rows; i++)
        draw_y_label(plot, pane, y->least + i * step);
}

void plot_frame(Plot *plot, Pane pane)
{
    plot->x_labels = take_bottom(&pane, 2);
    plot->area =
        pane_part(pane, 0, Y_LABEL_COLUMNS + 1, pane.width - Y_LABEL_COLUMNS - 2, pane.height);
    pane_fill(pane_part(pane, 0, Y_LABEL_COLUMNS - 1, 1, pane.height), ROLE_BORDER, "│");
    pane_text(plot->x_labels, 0, Y_LABEL_COLUMNS - 1, ROLE_BORDER, "╰");
    pane_repeat(plot->x_labels, 0, Y_LABEL_COLUMNS, ROLE_BORDER, "─", pane.width);
    if (plot->y.has_values)
        draw_y_axis(plot, pane);
}

void plot_x_label(Plot *plot, double x, const char *label)
{
    if (!can_show(&plot->x, x))
        return;
    int column = Y_LABEL_COLUMNS + 1 + plot_column(plot, x), width = utf8_width(label);
    int start = MINIMUM(column - width / 2, plot->x_labels.width - width);
    if (start < plot->labelled)
        return;
    pane_text(plot->x_labels, 0, column, ROLE_BORDER, "┬");
    plot->labelled = pane_text(plot->x_labels, 1, start, ROLE_FAINT, label) + 2;
}

/* `half` counts half cells from the bottom. */
static void draw_half(const Plot *plot, int column, int half, Style style)
{
    int row = plot->area.height - 1 - half / 2;
    if (!plot->area.canvas || row < 0 || column < 0 || column >= plot->area.width)
        return;
    const Cell *cell = pane_cell(plot->area, row, column);
    bool is_upper = half % 2;
    bool has_other = cell->style == style && cell->character != ' ' &&
                     cell->character != (is_upper ? U'▀' : U'▄');
    pane_text(plot->area, row, column, style, has_other ? GLYPH_ACTIVE : is_upper ? "▀" : "▄");
}

void plot_line(const Plot *plot, double from_x, double from_y, double to_x, double to_y,
               Style style)
{
    if (!can_show(&plot->x, from_x) || !can_show(&plot->x, to_x) || !can_show(&plot->y, from_y) ||
        !can_show(&plot->y, to_y))
        return;
    int left = plot_column(plot, from_x), right = plot_column(plot, to_x);
    /* A row's value lies in its middle, one half cell up. */
    double start = 2 * height_of(plot, from_y) + 1, rise = 2 * height_of(plot, to_y) + 1 - start;
    int steps = MAXIMUM(1, MAXIMUM(abs(right - left), (int)ceil(fabs(rise))));
    for (int i = 0; i <= steps; i++)
        draw_half(plot, left + (int)lround((double)(right - left) * i / steps),
                  (int)(start + rise * i / steps), style);
}

void plot_point(const Plot *plot, double x, double y, Mark mark, const char *label)
{
    if (!can_show(&plot->x, x) || !can_show(&plot->y, y))
        return;
    int row = plot_row(plot, y), column = plot_column(plot, x);
    draw_mark(plot->area, row, column, mark);
    if (label) {
        int width = utf8_width(label) + 2;
        pane_format(plot->area, row,
                    column + 1 + width <= plot->area.width ? column + 1 : column - width,
                    ROLE_FIGURE, " %s ", label);
    }
}

/* Each series has a shape as well as a colour, for a terminal or a reader without colours. */
Mark plot_mark(int series)
{
    assert(series >= 0);
    static const char *const glyphs[] = {GLYPH_DATA, GLYPH_MARK, "▲", "□", "▼", "×"};
    return (Mark){glyphs[series % COUNT_OF(glyphs)], series_role(series) | STYLE_BOLD};
}

void draw_axis_label(Pane row, int column, int pointer, const char *label)
{
    int end = column + utf8_width(label);
    if (end <= row.width && (pointer == NONE || pointer < column - 1 || pointer > end))
        pane_text(row, 0, column, ROLE_FAINT, label);
}

double round_step(double least)
{
    if (!(least > 0) || isinf(least))
        return 1;
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
